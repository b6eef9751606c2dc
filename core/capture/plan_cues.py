"""The words that ask for a reminder, a to-do or a goal."""

from .cue import KindCue

_VERBS = (
    "add apply assemble bleed chop descale drain glue hem oil polish recycle sand scrub seal sharpen shred sweep "
    "unblock unclog weed wipe arrange ask back backup bake book borrow bring buy call cancel change charge chase "
    "check claim clean clear close collect complete confirm contact cook copy cut defrost delete deposit dispute do "
    "donate download draft drop dust edit email empty export feed fetch figure file fill find finish fix fold "
    "follow forward get give grab hand hang hoover install invite invoice iron label look mail make measure mend "
    "message mop move mow msg order organise organize pack paint pay phone pick ping pitch plan plant post prep "
    "prepare print proofread put reach read rebook redo refill register remove renew reorder repair replace reply "
    "report repot reschedule research reserve reset respond restock return review revise rewrite ring rsvp scan "
    "schedule sell send set share ship shop sign sort submit swap take talk tell test text thank throw tidy top "
    "transfer trim unpack unsubscribe update upload vacuum visit walk wash watch water wrap write"
)
ERRAND_VERB = f"(?:{_VERBS.replace(' ', '|')})"
_CHINESE_ERRAND = (
    "[买交缴寄修洗订换退拿领签办扔倒擦晾充填贴搬接约]|(?<![争获考录])取(?!得)"
    "|打电话|打给|回复|回[个电邮]|发[给个一邮票了]|还给"
    "|[还付][款钱书了]|归还|整理|收拾|打扫|扫除|清理|打印|复印|提交|报销|报名|续[费签约保]|更新|备份|准备|确认|联系"
    "|申请|处理|下载|上传|安装|转[账给]|保养|问[问一下]|查[查一下]|改[一好完成]|[写做弄看][完好]"
    "|^[去把给帮找问写查改发还送带配补催]"
)
ERRAND = KindCue(rf"^(?:(?:please|pls|also|go|go and|must|should) )?{ERRAND_VERB}\b", _CHINESE_ERRAND)
DUE = KindCue(r"\b(?:due|expires?|closes?|deadline|ddl)\b", "到期|截止|过期")
SPAN = KindCue(r"\b(?:this|next) year\b|\bin 20\d\d\b", r"[今明]年(?![\d一二三四五六七八九十])|学期|[上下]半年")
LIST = KindCue(r"^[^,]{2,30},[^,]{2,30}(?:,| and )|^(?:need|out of|low on|new|more)\b", "、|没有?了$|用完了|快没")

ASKS_REMINDER = KindCue(
    r"\b(?:rem[a-z]{2,4}d|ping|nudge|alert|wake|warn|buzz|poke) me\b|\b(?:pls|please) remind\b|\bremind$|\breminder\b"
    r"|\bheads.?up\b|\blet me forget\b|\balarm (?:for|at)\b|\btimer\b",
    "[提题]醒|[叫喊提]我|叫醒|通知我|闹钟",
)
REMINDER_OPENING = KindCue(
    r"^(?:(?:please |pls |(?:can|could) (?:you|u) )?remind me(?: to| that| about| of)?\b|(?:set a )?reminder ?(?::"
    r"|to\b))",
    "^请?(?:记得)?提醒(?:我(?:一下(?!午))?|:)",
)
TODO_LABEL = KindCue(r"^(?:to[ -]?do|task) ?:|^todo\b", "^(?:待办|任务) ?:")
TODO_OPENING = KindCue(
    rf"{TODO_LABEL.english}|^(?:i )?(?:really |still |also )?(?:(?:need|have|'ve got|got) to|gotta|must)\b"
    r"|^(?:please )?(?:(?:don'?t|do not) forget(?: to)?|remember to)\b",
    f"{TODO_LABEL.chinese}|^(?:记得|别忘[了记]|不要忘[了记])",
)
# With a day and no time, these make the day a deadline.
OBLIGATION = KindCue(
    r"\b(?:(?:need|needs|have|has|got) to|gotta|must|due|deadline|ddl|closes|finish|submit|some ?time|at some point"
    r"|eod|cob)\b",
    "[要得需][交缴给还续]|[弄做写改搞交][完掉好定]|[要得].完|截止|[月周天]内|找时间|抽空|有空|之内|以内|^把|把.*[了掉完好]$"
    "|[要得]把|^[今明]天把",
)
# A deadline that is only a time to check on something.
CONDITION = KindCue(r"\bif (?:no|not|nothing|\w+ (?:still )?(?:has|have|do|does)n'?t)\b")

GOAL_LABEL = KindCue(
    r"^(?:my |new )?(?:goal|aim|resolution)(?: ?:| - | is(?: to)?\b)",
    "^(?:我的)?(?:新年|年度)?(?:目标|flag)(?:[是:]|(?=每))|^立一?个flag",
)
GOAL_OPENING = KindCue(
    rf"{GOAL_LABEL.english}|^(?:i(?:'?d| would) (?:really )?(?:like|love)|(?:i'?m )?(?:planning|trying|aiming|hoping)"
    r"|(?:i )?(?:really )?(?:want|plan|hope|intend|aim)) to\b|^(?:i )?wanna\b",
    f"{GOAL_LABEL.chinese}|^(?:我(?:想要|想(?![到起法])|打算|计划|希望|决定)|打算|想要|希望|想(?=把.*(?:水平|能力|作息|习惯|身体)))",
)
# Words that make a repeat an aim, and not only a time.
PERSEVERANCE = KindCue(
    r"\b(?:get back (?:into|to \w+ing)|want to|try(?:ing)? to|aim|habit|stick|consistently|at least|start \w+ing"
    r"|keep up|for (?:a|the) (?:whole )?year|this year)\b|\b\d[\d,]*k? ?(?:min\w*|steps|pages|words|km|miles|l|litres"
    r"|liters|hours?|books?) (?:of \w+ )?(?:a|per|every|each) (?:day|night|week|month)|^(?:save [$£€\d]"
    r"|read (?:\w+ )?books?\b)",
    r"坚持|养成|习惯|持续|争取|至少|保持|今年|目标|[背读走跑画写存攒][\d一二两三四五六七八九十百千万]+(?:个单词"
    "|[本页步张篇字万千]|公里)"
    r"|存\d{3}",
)
HABIT = KindCue(r"\b(?:habit|consistently|start \w+ing)\b|^\w+ (?:less|fewer)\b", "坚持|养成|习惯|保持")
# A rule to live by, whose hours and days are no time to be reminded.
RESOLVE = KindCue(
    r"^(?:(?:stop|quit) \w+ing|no (?:more )?\w+(?: \w+)? (?:after|past|on (?:week\w+|\w+days)))\b"
    r"|\bmost (?:days|nights)\b",
    "^(?:以后)?(?:不再|再也不|尽量不|少)(?:熬|刷|玩|加班|喝|吃)",
)
ONE_DAY = KindCue(
    r"\b(?:\w+day|to(?:night|morrow)|tmrw?|mon|tues?|wed|thu\w*|fri|sat|sun|at \d+\w*|in \d+|\d+(?:st|nd|rd|th))\b",
    "[今明后][天晚早]|周|号",
)
# Thinking aloud, in which a day is no request to be reminded.
MUSING = KindCue(
    r"\b(?:i|we|it|that|today|tonight) (?:\w+ly |just )?(?:was|were|felt|feels?|think|thought|guess|wonder|realised"
    r"|realized|noticed|love|loved|hate|miss|had|keep)\b|\b(?:i'?m|i am|feeling) (?:so|really|very|a bit|tired|happy"
    r"|sad|grateful)\b|\b(?:was|been) (?:a|so|really|such|very)\b|^(?:um+|uh+|hmm+|well|so|honestly)\b",
    "觉得|感觉|心情|真[好是的美累]|好[累烦开美]|有点[累烦难]|开心|难过|天气.{0,2}[好错]|^[嗯呃唉啊]",
)
# Words of time with which an errand is content to have no date.
NO_TIME = KindCue(
    r"^(?:asap|later|soon|shortly|some ?time|(?:after|before|when|once|until|as soon as) "
    r"(?!.*\b(?:starts?|ends?|begins?|opens?|closes?|expires?|change|daylight|clocks?|term|season)\b))",
    "^(?:回头|改天|到时|尽快|有空)|[之以][前后]$|的时候$",
)
