"""Finding people whom Muse does not know yet in a Chinese sentence, which has no capitals or spaces to show a name.

Only forms that are hardly ever anything else count: 二舅, 王总, 小周, 阿杰, 朵朵, 林悦.
"""

import re
from collections.abc import Iterator

from ..people.kin import CHINESE_ELDERS
from ..text.patterns import is_worth_trying

# Without the surnames that are everyday words too, such as 高, 方, 于 and 向.
_SURNAME = (
    "(?:[王李刘陈杨黄赵吴徐孙朱胡郭林罗郑梁谢宋唐许韩邓冯曹彭肖萧田董潘袁蔡蒋杜魏苏吕丁卢姚沈崔谭陆汪廖韦贾邹孟秦邱侯尹薛"
    r"闫黎陶郝龚邵莫孔赖柯庄詹俞聂倪]|(?<![上下这本每那一二两三四五六七八九十几\d个])[周张]|(?<![如任为几])何)"
)
_GIVEN = (
    "[杰伟强磊军勇涛斌辉鹏浩宇轩豪峰凯俊彬鑫昊哲睿博翔芳娜敏静丽艳娟霞燕玲婷雯悦颖琳璐倩慧莉薇萍芬梅兰珍瑶琪欣怡萱涵"
    "彤妍蕾菲晶媛婧茜朵诺]"
)
_TITLE = (
    "(?:总(?![结是共算计额部监会体要数归能觉统])|老师|教授|医[生师]|大夫|律师|经理|主任|[院校局处科部]长|师傅|老板|教练|阿姨"
    "|叔叔?|伯伯|奶奶|爷爷|[哥姐姨])"
)
_NAME = (
    f"(?:[老小]?{_SURNAME}|[马高方曾叶江夏程余金钟])(?:{_TITLE})|{_SURNAME}[晓小子思佳雨文志建]?{_GIVEN}{{1,2}}"
    f"(?![物士客览])(?:[哥姐])?|[老小](?:{_SURNAME}|周|张)(?![末期边醋皮子打车鱼瓜帽园果士])|[阿小]{_GIVEN}(?![州花宙士客言])"
    f"|小宝(?![宝贝])|(?P<twice>{_GIVEN}|[乐豆果童妞甜])(?P=twice)(?![地的圈])|{_GIVEN}[哥姐]"
    f"|(?<=[跟和陪找])(?:{_GIVEN}[^ -~]|[^ -~]{_GIVEN})(?=吃|喝|聊|见|一起)"
    f"|^(?:[雅志淑美佳家建晓思]{_GIVEN}|(?:志|{_GIVEN})[君华明文])(?=对|说|喜欢|不[吃喝]|结婚|生日|给了?我|要|搬)"
)
_RELATIVE = (
    f"(?!父母|阿姨|姨妈[期巾来]|老婆饼|[姑姨舅叔伯婶爹](?![姑舅叔伯婶妈父爹丈夫婆公母]))(?:爸(?=妈)|{CHINESE_ELDERS}|老[公婆]|儿子|女儿|闺女"
    "|[侄姪][子女]|外甥女?|[表堂][哥姐姊弟妹]|[姐妹]夫|嫂子|哥哥|姐姐|姊姊|弟弟|妹妹|(?<=我)[哥姐弟妹])(?![呀耶])"
)
_STRANGER = f"(?:{_RELATIVE})?(?P<name>{_NAME})|{_RELATIVE}"


def find_strangers(plain: str) -> Iterator[tuple[int, int, int]]:
    """Where each starts, where the name itself does, and where it ends. In 表弟浩浩 the name is 浩浩."""
    if plain.isascii() or not is_worth_trying(_STRANGER, plain):
        return
    for found in re.finditer(_STRANGER, plain):
        yield found.start(), found.start("name") if found["name"] else found.start(), found.end()
