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
december christmas three four five six ten two xmas wk yr thru till asap decent consistently anymore ago
confidently comfortably fully seriously successfully slowly already least per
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
achieve continue cut enter install join pass rebuild reduce redo repair restore
"""

COMMON = """
account action active add advice age air amount analysis answer app application area art back bad bank base basic
beginner best better big bill body book box break bring build business buy call car card care carry case cause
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
advice basic beginner best change computing design develop good grow guide home idea industry language learn local make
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
母亲 父亲 妈妈 爸爸 爸妈 家里 儿子 女儿 老婆 老公 太太 老伴 孙子 孙女 全家 控制
父母 家人 孩子 朋友 工作 生活 问题 方法 技巧 入门 指南 计划 项目 报告 初稿 草稿 时间 公司 中国
世界 发展 技术 系统 管理 产品 服务 市场 社会 文化 历史 健康 城市 最新 基础 知识 经验 习惯 目标 合适 适合
进展 动态 编程
"""

# How a piece that teaches, or tells from experience, differs from news. `_` is a space.
ADVICE = """
how_to how_i how_much how_long how_often what_to when_to where_to i my you your tip guide beginner explained explain
step_by_step mistake lesson exercise technique checklist routine advice practice practise tutorial drill coach worked
why should ways_to what_happens what_it_takes diy homemade troubleshooting compared
"""
ADVICE_ZH = """
怎么 怎样 如何 入门 新手 初学 零基础 技巧 心得 攻略 指南 教你 教程 教学 分享 经验 建议 步骤 方法 做法 练习 讲解 误区
避坑 踩坑 清单 日记 笔记 注意 要不要 该不该 我的 本文 要点 诀窍 秘诀 懒人包 课表 备考 必读 这样 先别
为什么 试试 办法 窍门 教会 示范 手把手 值不值 能不能 件事 实战 复盘 自学
"""

# Reports on markets, courts, politics, accidents, sport and celebrities, where a goal's word mostly stands by chance.
NEWS = """
shares shareholders investors earnings quarterly profits revenue merger takeover acquisition acquires buys bn billion
ipo stocks ceo executive layoffs exports tariffs unveils advert brand startup bankruptcy regulator recalls
inflation shortage shortages union_says walkout
police arrested charged jailed sentenced court lawsuit sues sued fined fraud murder theft stolen prosecutors
minister ministers president senate senator congress parliament mp mps election vote voters mayor governor
government sanctions troops military summit protest protesters scandal resigns officials spokesman
killed dies dead injured crash blaze firefighters evacuated explosion earthquake eruption outage
overturns overturned collision motorway ambulances wildfire forecasters hurricane flooding
wins beats defeat victory champion championship league striker playoff playoffs semifinal tournament midfielder
quarterback goalkeeper flanker winger halftime first-half second-half innings transfer_window
actor actress singer rapper celebrity starring biopic sequel trailer premiere album sitcom netflix
hollywood comedy thriller box_office reality_show horoscope lottery
"""
NEWS_ZH = """
股价 股市 股东 台股 港股 a股 美股 大盘 涨停 跌停 收盘 收涨 收跌 财报 营收 利润 业绩 季度 融资 收购 并购 上市 裁员 破产
亿元 央行 关税 出口 进口 产量 销量 同比 年增 新高 库存 经销商 业者 厂商 企业 集团 品牌 董事 总裁 负责人 运营 营运
发布会 开卖 优惠 门店 联名 双十一 促销 涨价 油价 金价 工会 罢工 传闻 回应 政务
警方 民警 员警 报案 检方 法院 起诉 宣判 判处 获刑 涉案 涉嫌 被捕 诈骗 查获 违法 违规 罚款 开罚 被罚 约谈 立案 惹议
总统 总理 首相 部长 市长 议员 立委 国会 选举 外交 谈判 峰会 制裁 军方 辞职 请辞 宣布
起火 火灾 爆炸 事故 车祸 身亡 死亡 地震 台风 停电 停运 通车
夺冠 冠军 联赛 决赛 球星 球队 球员 主帅 职棒 战胜 击败 不敌 球迷 国足 主场 客场
明星 艺人 演员 导演 主演 主角 歌手 女团 男团 综艺 上映 定档 票房 新片 新剧 开播 演唱会 开唱 恋情 网红
星座 运势 开奖 彩票
"""
