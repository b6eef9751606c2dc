"""Word lists for matching Feed items: request phrasing, goal verbs, very common words and other spellings."""

# How people ask for reading or label a goal: "I like news stories on X", "X daily [WIP]". X alone is the subject.
PHRASING = """
article articles essay essays news piece pieces post posts story stories topic topics related interested interesting
let like likes love may one twice want wants today tomorrow tonight daily weekly monthly wip todo
"""

# When and how well a goal is to be done.
CIRCUMSTANCES = """
actually eventually finally properly regularly someday sometime somehow soon enough next end year month week day hour
minute time spring summer autumn winter january february march april june july august september october november
december christmas three four five six ten two
"""

# Verbs that make a subject of a common noun, as in `move house`. `Call mom` is only an errand.
UNDERTAKINGS = "build buy find learn move sell start study"

# Words with a second common meaning. In a piece with a summary, something else must bear them out.
HOMONYMS = """
chinese cricket cycle deposit english excel french fusion german italian japanese korean mandarin marathon novel
portuguese python react roman rust spanish viking welsh
"""

# What a goal opens with says what the user will do, not what it is about.
INTENTS = """
apply arrange ask attend become begin book build buy call cancel check choose clean complete create decide do draft
email figure find finish fix get give go hand help improve keep launch learn look make master meet move need order
organise organize pay pick plan practice practise prepare publish reach read renew replace research review schedule see
select sell send set ship sign sort start stay stop study submit take talk tidy try understand update visit work write
"""

COMMON = """
account action active add advice age air amount analysis answer app application area art back bad bank base basic
beginner best better big bill body book box break bring budget build business buy call car card care carry case cause
center change chapter cheap check child choose city class clean clear close code come common company complete computer
control cost country course culture current cut dad data date day deal deep design develop different document door
draft drive early easy end energy event experience face fact fall family fast father feel field file final find finish
first fit fix food form free friend front full future game general get give global go goal good government great group
grow guide habit half hand hard head health help high history hold home hour house human idea important improve
industry information issue job keep key kid kind know language large last late lead learn leave less letter level life
light line list little live local long look lose low machine main make man manage market matter media meet method mind
minute model modern mom money month morning mother move mum name national natural need network new next night note
number office old online open order page paper parent part party pay people person phone pick place plan play point
policy power practical practice present price problem process product program project proposal public put question
quick read ready real reason record release report research rest result review right room rule run safe save school
science second see self sell service set share short show side sign simple site small social software space stand
start state step stop student study support system table take talk task team tech technology term test think time tip
tool top train trip try turn type update use user value version view wait walk watch water way web website week weekend
win woman word work world write year young
"""

# Common words that only say from which side a subject is seen: `Rust programming` is about Rust.
ASPECTS = """
advice basic beginner best change computing design develop good guide home idea industry language learn local make
modern new policy power practical practice program project research review science small study system tech
technology tip tool train urban
"""

# Units bind to the number before them: `10 km` is one word.
UNITS = "km|kg|k|miles?|lbs?"

# The first of each group stands for the rest.
SPELLINGS = """
bicycle bike pushbike
film movie
photo photograph photography
child children
woman women
math maths mathematics
postgres postgresql
javascript js
kubernetes k8s
color colour
vacation holiday
"""
SPELLINGS_ZH = {
    "载货": "货运",
    "单车": "自行车",
    "脚踏车": "自行车",
    "健康检查": "体检",
}

PHRASING_ZH = """
相关 方面 一本 一辆 一台 一次 一篇 一份 一套 一门 一场 需要 希望 想要 想看 喜欢 感兴趣 尤其是 特别是
文章 短文 内容 资讯 新闻 话题 东西 今天 明天 今年 明年 每天 每周 每月 年底 月底 之前 以前
年内 年前 暑假 寒假 上半年 下半年 有空 争取 尽快 好好 顺利 成功
"""

INTENTS_ZH = """
学习 学会 完成 准备 开始 坚持 练习 提高 提升 了解 研究 挑选 选择 购买 预约 预订 安排 整理 计划 通过 掌握
阅读 读完 写完 做完 提交 更新 办理 参加 养成 考到 考过 考取 考上 拿到 拿下 陪 带 让
我要 我想 我 想 要 给 帮 为 把 去 学 买 选 挑 订 找 写 读 做
办 交 换 跑 练 考
"""

COMMON_ZH = """
公里 公斤 小时 分钟
妈妈 爸爸 爸妈 家里 儿子 女儿 老婆 老公 太太 老伴 孙子 孙女 全家 控制
父母 家人 孩子 朋友 工作 生活 问题 方法 技巧 入门 指南 计划 项目 报告 初稿 草稿 时间 公司 中国
世界 发展 技术 系统 管理 产品 服务 市场 社会 文化 历史 健康 城市 最新 基础 知识 经验 习惯 目标 合适 适合
进展 动态 编程
"""
