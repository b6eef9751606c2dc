"""Word lists for English and Chinese: stop words, irregular forms and synonyms."""

_STOP_WORDS = """
    a about above after again against all also am an and another any anything are arent around as at be because been
    before being below between both but by can cannot cant could couldnt did didnt do does doesnt doing done dont down
    during each either else especially etc even ever every everything few for from had hadnt has hasnt have havent
    having he her here hers herself him himself his how i if in into is isnt it its itself just least ll mainly many
    maybe me might more most mostly much must my myself never no nor not of off on once only onto or other others our
    ours ourselves out over own per please re really s same shall she should shouldnt so some something still stuff such
    than that the their theirs them themselves then there these they thing things this those though through to too
    toward towards under until up upon us ve very via vs was wasnt we were werent what when where whether which while
    who whom whose why will with within without wont would wouldnt you your yours yourself
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

# Longest first, so that 为什么 is not left as 为.
_HAN_STOP_WORDS = """
    什么时候 多长时间 为什么 怎么样 什么样 是不是 有没有 什么 怎么 怎样 如何 为何 何时 哪里 哪儿 哪个 哪些 哪家
    哪天 哪种 多少 多久 时候 是否 我们 你们 他们 她们 它们 咱们 自己 这个 那个 这些 那些 一个 一些 一下 关于
    因为 所以 但是 还是 或者 已经 曾经 请问 以及 还有 有关 之类 等等 可以 应该 没有 不是 就是
"""
HAN_STOP_WORDS = tuple(_HAN_STOP_WORDS.split())
# These also stand inside real words (的士, 了解, 现在, 过敏), so they are ignored only on their own.
HAN_STOP_CHARS = frozenset(
    "的了着过吗呢吧啊呀嘛是在有和与跟及或我你您他她它们这那哪谁啥几个些也都就还又很把被给对从到为去来要会能不没么"
)

# The first form stands for the rest, which no stemmer reaches. Forms with a second meaning (left, saw) stay apart.
_FORMS = """
    become became; begin began begun; bite bitten; blow blew blown; break broke broken; bring brought; build built;
    buy bought; catch caught; choose chose chosen; come came; deal dealt; dig dug; draw drew drawn; dream dreamt;
    drink drank drunk; drive drove driven; eat ate eaten; fall fell fallen; feed fed; feel felt; fight fought;
    find found; fly flew flown; forget forgot forgotten; forgive forgave forgiven; freeze froze frozen; get got gotten;
    give gave given; go went gone goes; grow grew grown; hang hung; hear heard; hide hid hidden; hold held; keep kept;
    know knew known; lead led; learn learnt; lend lent; lose lost; make made; mean meant; meet met; pay paid;
    ride rode ridden; run ran; say said; see seen; seek sought; sell sold; send sent; shake shook shaken; shoot shot;
    show shown; sing sang sung; sit sat; sleep slept; speak spoke spoken; spend spent; stand stood; steal stole stolen;
    stick stuck; swim swam swum; take took taken; teach taught; tell told; think thought; throw threw thrown;
    understand understood; wake woke woken; wear wore worn; win won; write wrote written;
    child children; foot feet; knife knives; man men; mouse mice; shelf shelves; tooth teeth; wife wives; woman women
"""
IRREGULAR_FORMS = {form: forms[0] for forms in map(str.split, _FORMS.split(";")) for form in forms[1:]}

# Two everyday names for the very same thing, and British and American spellings; no slang, nothing merely related.
# Recall counts another word of the group for less than the word that was asked for.
_SYNONYMS = """
    mother mom mum; father dad; grandmother grandma; grandfather grandpa; child kid; colleague coworker;
    doctor physician; bicycle bike; photo photograph picture; movie film; television tv; shop store; job work;
    university college; apartment flat; vacation holiday; buy purchase; start begin; fix repair; sick ill;
    afraid scared; favorite favourite; color colour; neighbor neighbour; center centre; theater theatre;
    妈妈 母亲 老妈 我妈; 爸爸 父亲 老爸 我爸; 妻子 老婆 太太; 丈夫 老公; 孩子 小孩; 外婆 姥姥; 外公 姥爷; 老板 上司;
    医生 大夫; 自行车 单车; 照片 相片; 电影 影片; 工作 上班; 旅行 旅游; 假期 放假 休假; 餐厅 饭店 饭馆; 酒店 宾馆;
    辞职 离职; 开心 高兴; 锻炼 运动; 打算 计划; 价格 价钱
"""
SYNONYMS = tuple(tuple(group.split()) for group in _SYNONYMS.split(";"))
