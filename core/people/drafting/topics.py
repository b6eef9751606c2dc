"""The subjects that an opener may ask after, how to recognise each in a note, and the words for asking.

An opener is made only of these words, so nothing that a note says can reach the person.
"""

from typing import NamedTuple


class OpenerTopic(NamedTuple):
    """A subject. Each question is a pair: English, then Simplified Chinese."""

    name: str
    cue: str
    """A pattern over a folded note."""
    anytime: tuple[str, str]
    """What fits whether or not it has happened yet."""
    ahead: tuple[str, str] | None = None
    after: tuple[str, str] | None = None
    days: int = 90
    """For how long it is natural to ask."""
    is_health: bool = False


_TAKE_CARE = "How have you been feeling? I've been thinking of you.", "身体好些了吗？一直惦记着你，多保重。"
_PLACE = r"(?!(?:the|a|an|another|next|zoom|teams|slack|plan|table|tears|\w+ \d\b|\w+day|\d\w*)\b)\w"

# The first that fits is used, so the more delicate come first.
TOPICS = (
    OpenerTopic(
        "grave illness",
        r"\b(?:cancer|chemo\w*|radiotherapy|tumou?r|icu|intensive care|hospice|(?:had|after) a stroke|heart attack"
        r"|leuka?emia|dialysis|dementia|alzheimer|parkinson|terminal(?:ly)? ill|palliative|diagnosed"
        r"|is dying(?! to| for| of))"
        r"|癌|化疗|放疗|肿瘤|白血病|重症|icu|病危|中风|脑[梗出溢]|心梗|透析|痴呆|失智|确诊",
        (
            "I've been thinking of you. How are you feeling? No need to reply if you're not up to it.",
            "一直惦记着你，这几天感觉怎么样？不用急着回，有需要随时找我。",
        ),
        days=180,
        is_health=True,
    ),
    OpenerTopic(
        "surgery",
        r"\b(?:surgery|(?:an|his|her|my|\w+'s|knee|hip|eye|heart|back) (?:operation|op)|(?:knee|hip) replacement"
        r"|wisdom t)"
        r"|手术(?![室刀费])|开刀|心脏支架|搭桥|拔[牙智]",
        _TAKE_CARE,
        (
            "I'm thinking of you and hope it all goes smoothly. Tell me if I can help.",
            "愿你一切顺利，有需要帮忙的随时跟我说。",
        ),
        ("How is the recovery going? I hope you're getting plenty of rest.", "恢复得怎么样了？好好休息，别太累。"),
        is_health=True,
    ),
    OpenerTopic(
        "check-up",
        r"\b(?:check-?up|(?:a|the|her|his|my|ct) scan|mri|biopsy|blood tests?|(?:doctor|hospital)\S* appointment)\b"
        r"|复[查诊]|回诊|覆诊|体检|健检|[胃肠]镜|活检|看医生|看病",
        ("How have you been keeping? I hope all is well.", "最近身体怎么样？一切都好吧？"),
        ("I hope the appointment goes smoothly. I'll be thinking of you.", "希望检查一切顺利，放宽心。"),
        ("How did the appointment go? I hope all is well.", "检查还顺利吧？希望一切都好。"),
        days=45,
        is_health=True,
    ),
    OpenerTopic(
        "illness",
        r"\b(?:in (?:the )?hospital\b(?! car| admin)|hospitali[sz]ed|(?:is|was|been|fell|off|feeling|very"
        r"|quite) (?:ill|sick)\b(?! of)|not well|unwell|flu|covid|pneumonia|fever|shingles|migraines?|fractured?"
        r"|sprained|injur(?:ed|y)|had a fall|physio|(?:broke|broken|tore|torn|hurt|twisted|bad|sore) (?:\w+ )?(?:arm"
        r"|leg|wrist|ankle|foot|hip|knee|ribs?|back|acl))\b"
        r"|住院|出院|生病|病了|骨折|摔断|查出|发烧|感冒|[肺肠胃]炎|[甲乙]流|流感|[摔扭拉受]伤|摔了一跤|崴|腰椎"
        r"|(?:膝盖|[腰腿胃背]).{0,3}(?:[疼痛]|好多|好些|不好|不舒服)|血[压糖].{0,3}高|身体.{0,2}(?:不好|不太好|不舒服)",
        _TAKE_CARE,
        days=45,
        is_health=True,
    ),
    OpenerTopic(
        "pregnancy",
        r"\b(?:pregnant|expecting (?:a baby|twins|their|her)|baby(?: is|'s)? due|having a baby)\b|怀孕|怀[起上]了"
        r"|预产期|有喜|快生了",
        ("How are you all doing? I hope everything is going smoothly.", "家里一切都好吧？有什么要帮忙的尽管说。"),
        days=180,
    ),
    OpenerTopic(
        "baby",
        r"\b(?:(?:the|their|her|his|new|had a) baby(?! shower)|newborn|gave birth)\b"
        r"|生了个?(?:儿子|女儿|[男女]孩|二胎|宝宝)|刚出生|满月|坐月子|当[爸妈]了?",
        ("How is the little one? I hope you're all getting some sleep.", "宝宝最近乖不乖？你们也要注意休息呀。"),
        days=180,
    ),
    OpenerTopic(
        "wedding",
        r"\b(?:getting married|got married|got engaged|(?:my|our|their) wedding|wedding (?:is|in|on|planning))\b"
        r"|^wedding\b"
        r"|(?<!参加)(?:办婚礼|婚期|要结婚|结婚了|[月号日底初一二三四五六]结婚)|订婚|领证",
        ("I'm still so happy about your news. How are you both?", "真替你们高兴！最近一切都好吧？"),
        ("How are the wedding plans coming along?", "婚礼筹备得怎么样了？有要帮忙的尽管说。"),
        ("Congratulations again! How are you both?", "再次恭喜！你们最近都好吧？"),
        days=120,
    ),
    OpenerTopic(
        "interview",
        r"\binterview\b(?! (?:candidates|panel|with (?:a|the) (?:paper|radio)))|面试(?![官别了])",
        ("How is the job search going?", "工作的事有进展了吗？"),
        ("Good luck with the interview! I'll be rooting for you.", "面试加油，等你的好消息！"),
        ("How did the interview go?", "面试还顺利吗？"),
        days=75,
    ),
    OpenerTopic(
        "new job",
        r"\b(?:new (?:job|role)|got the job(?! done)|(?:got|been|was) promoted|start(?:s|ed|ing) (?:work )?at"
        r"|accepted (?:an|the) offer)\b"
        r"|入职|新工作|换了?工作|跳槽|升职|拿[了到].{0,8}offer|调[去到].{0,6}(?:总部|公司|部门)|去.{0,6}实习",
        ("How is everything going with the new role?", "工作上的新变化还顺利吧？"),
        ("How are you feeling about the new role? I hope it starts well.", "快到新岗位了吧？祝你一切顺利！"),
        ("How are you finding the new role?", "新岗位还适应吗？"),
    ),
    OpenerTopic(
        "move",
        rf"\b(?:(?:mov(?:e|es|ed|ing)|relocat\w+) (?:back |over )?to {_PLACE}|mov\w+ (?:house|flat|abroad|into)\b"
        r"|new (?:flat|apartment|house|place)\b|bought a (?:house|flat)\b|gets? the keys)"
        r"|搬(?:新?家|[到去回](?!.{0,3}(?:楼|车|仓库|库|房间|工位)))|乔迁|新家|新房|买了?房",
        ("How is everything going with the new place?", "新家的事都还顺利吧？"),
        (
            "How are the moving plans coming along? Shout if you need a hand.",
            "搬家的事准备得怎么样了？需要帮忙就说一声。",
        ),
        ("How did the move go? Are you settling in?", "新家都安顿好了吗？住得还习惯吧？"),
    ),
    OpenerTopic(
        "thesis",
        r"\b(?:viva|thesis|dissertation)\b|答辩|毕业论文|写论文",
        ("How is the thesis going?", "论文的事还顺利吧？"),
    ),
    OpenerTopic(
        "exam",
        r"\b(?:exams?|driving test|ielts|toefl)\b|考试|[高中路]考|考[研公编博]|雅思|托福|科目[一二三四]|考驾照",
        ("How is the studying going?", "考试的事还顺利吧？"),
        ("How is the preparation going? Good luck on the day!", "准备得怎么样了？祝你考试顺利！"),
        ("How did the big test go? I hope you've had a rest since.", "考完了吧？辛苦啦，感觉怎么样？"),
        days=45,
    ),
    OpenerTopic(
        "school",
        r"\b(?:start\w+|got into|off to) (?:\w+ )?(?:school|uni|university|college|nursery)\b|小升初|考上"
        r"|上(?:大学|小学|[初高]中|幼儿园)|留学",
        ("How are the studies going?", "学业还顺利吧？"),
    ),
    OpenerTopic(
        "retirement",
        r"\bretir(?:es|ed|ing)\b|退休(?!金)",
        ("How are things? I hope you're finding more time for yourself.", "最近都好吧？往后有什么想做的事吗？"),
        after=("How is retirement treating you?", "退休生活还习惯吗？"),
        days=180,
    ),
    OpenerTopic(
        "renovation",
        r"\b(?:renovat\w+|redoing the \w+|builders in)\b|(?<!做)装[修潢](?!公司|师傅|生意)",
        ("How is the work on the house coming along?", "房子弄得怎么样了？还顺利吧？"),
    ),
    OpenerTopic(
        "race",
        r"(?<!movie )(?<!film )\b(?:marathon|triathlon|10k|running the \w+ half)\b|马拉松|[半全]马",
        ("How is the running going?", "最近还在跑步吗？状态怎么样？"),
        ("How is the training going?", "训练得怎么样了？比赛加油！"),
        ("How did the race go?", "比赛跑得怎么样？"),
        days=60,
    ),
    OpenerTopic(
        "work trip",
        r"\b(?:conference(?! call| room)|(?:business|work) trip)\b|出差",
        ("How are things? I hope work isn't keeping you too busy.", "最近工作挺忙的吧？注意休息。"),
        ("I hope the work trip goes well. Safe travels!", "出门在外照顾好自己，一路顺利！"),
        ("How was the work trip?", "这趟出门还顺利吧？"),
        days=21,
    ),
    OpenerTopic(
        "trip",
        r"\b(?:trip to|road trip|on (?:holiday|vacation)|(?:holiday|vacation) (?:in|to)|honeymoon|backpacking"
        r"|travell?ing (?:to|around))\b"
        r"|旅[行游](?![社团箱])|度假|自驾游|蜜月|去.{2,6}(?:玩|滑雪)",
        ("How are the travel plans going?", "出行的事都还顺利吧？祝你玩得开心！"),
        ("Are you all set for the trip? Have a wonderful time!", "行程都安排好了吗？祝你玩得开心！"),
        ("How was the trip? I'd love to hear about it.", "这趟玩得怎么样？有空给我讲讲呀。"),
        days=30,
    ),
    OpenerTopic(
        "pet",
        r"\b(?:got|adopted|new) (?:a )?(?:new )?(?:puppy|kitten|cat|dog)\b|(?:[领收]?养|捡)了.{0,4}[猫狗]",
        ("How is your new housemate settling in? I'd love a photo.", "家里的毛孩子还乖吗？有空发张照片看看呀。"),
    ),
    OpenerTopic(
        "sleep",
        r"\b(?:insomnia|sleeping (?:badly|poorly)|(?:not|isn't|trouble) sleeping|can't sleep)\b|失眠|睡得?不太?[好着]",
        ("How have you been? I hope you're getting more rest.", "这阵子休息得好些了吗？照顾好自己。"),
        days=45,
    ),
    OpenerTopic(
        "course",
        r"\b(?:start\w+|taking|joined|signed up for) (?:\w+ ){1,3}(?:class(?:es)?|course|lessons)\b|报了.{0,6}[班课]"
        r"|(?:开始|在)学(?![校院生习])",
        ("How are the lessons going? Are you enjoying them?", "最近学得怎么样？有意思吗？"),
    ),
    OpenerTopic(
        "busy",
        r"\b(?:night shifts|overtime|swamped|(?:busy|stressed) (?:at|with|about) work|big deadline)\b|加班|夜班"
        r"|工作.{0,3}[忙累]|赶项目",
        ("How is work these days? I hope you're getting a breather.", "最近工作还那么忙吗？别太累了。"),
        days=45,
    ),
)

PASTIMES = (
    (r"\bswim(?:ming)?\b|游泳", "swimming", "游泳"),
    (r"\b(?:bouldering|climbing)\b|攀岩|抱石", "climbing", "攀岩"),
    (r"\bhik(?:e|ing)\b|爬山|徒步", "hiking", "爬山"),
    (r"\bfishing\b|钓.{0,5}鱼", "fishing", "钓鱼"),
    (r"\bcycling\b|骑行", "cycling", "骑车"),
    (r"\bchess\b|[下象围]棋", "chess", "下棋"),
    (r"\b(?:tennis|badminton)\b|羽毛球|网球|乒乓球|打球", "a game", "打球"),
    (r"\b(?:gardening|allotment)\b|[种养][花菜]", "the garden", "打理花草"),
)
"""A cue, and the pastime's name in each language."""
