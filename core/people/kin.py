"""Words for relatives, as patterns over folded text, and Chinese family names."""

ENGLISH_KIN = (
    r"(?:(?:mother|father|sister|brother)[- ]in[- ]law|in-laws|grand(?:mother|father|ma|pa|dad|ad|son|daughter|kids?)"
    r"|granny|gran|nana?|m[ou]m(?:my)?|mam|mother|dad(?:dy)?|father|parents|folks|wife|husband|hubby|missus|partner"
    r"|fianc[eé]e?|girlfriend|boyfriend|gf|bf|sons?|daughters?|kids?|twins|eldest|youngest|little one|sister|sis"
    r"|brother|aunt(?:ie|y)?|uncle|cousin|niece|nephew)"
)
CHINESE_ELDERS = (
    r"(?:[大二三四五六小幺老]?(?:[姑姨舅][妈父爹丈夫婆公]|[叔伯][父母公]|姑姑?|舅舅?|姨|叔叔?|伯伯?|婶婶?|嬢嬢?)|阿姨"
    r"|[爸妈爷奶姥]{2}|老[爸妈汉豆]|姥爷|外[公婆]|阿[公嬷嫲婆妈爸]|嫲嫲|父母|[父母]亲|岳[父母]|丈母娘|老丈人|[公婆]{2}|爸|妈|爹)"
)
CHINESE_KIN = (
    rf"(?:{CHINESE_ELDERS}|老[公婆伴]|媳妇儿?|太太|爱人|对象|[男女]朋?友|儿子|女儿|闺女|女婿|儿媳|孩子|小孩|娃娃?|宝宝"
    r"|外?孙[子女]|侄[子女儿]|外甥女?|[表堂大二三][哥姐姊弟妹]|[姐妹]夫|嫂子|哥哥?|姐姐?|姊姊?|弟弟?|妹妹?)"
)

SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭曾肖萧田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖"
    "石金韦贾夏付傅方邹熊白孟秦邱侯江尹薛闫阎段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤康易乔赖文施洪辛柯庄温季章鲁葛伍游"
    "詹俞聂兰殷耿关苗柳岳齐梅简纪舒盛童欧毕翁单阮凌宁霍裴涂颜倪牛樊邢安焦左祝管尤卓麦蓝连古甘冉华饶蒲路成曲尚申谷包喻符解柴"
)
DOUBLE_SURNAMES = ("欧阳", "司马", "上官", "诸葛")
