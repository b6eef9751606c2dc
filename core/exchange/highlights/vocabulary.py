"""The fields of words that make a line substantial or idle, in English and Chinese. Patterns are over folded text."""

import re

from ...people.kin import CHINESE_KIN, ENGLISH_KIN


def _compile(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}")


HEALTH = _compile(
    r"hospital\w*|surge(?:ry|on)|op|operation|scans?|mri|x-?rays?|biopsy|diagnos\w+|chemo\w*|cancer|tumou?r|lump"
    r"|stroke|heart|doctors?|doc|gp|consultant|specialist|\w+ologist|physio|therap\w+|counsell?\w+|meds|medication"
    r"|tablets|pills|insulin|statins?|diabet\w+|blood\w? (?:pressure|tests?|work|sugar)|bloods|cholesterol|asthma"
    r"|dementia|alzheimer\w*|adhd|autis\w+|dyslexi\w+|depress\w+|anxiety|panic attacks?|insomnia|migraines?|symptoms?"
    r"|treatment|ward|icu|a&e|hospice|care home|fractur\w+|torn|tore|sprain\w*|crutches|cast|stitches|injur\w+|knees?"
    r"|hips?|shoulder|ankle|wrist|spine|disc|kidneys?|liver|lungs?|thyroid|stomach|hernia|cataracts?|hearing|ivf"
    r"|miscarr\w+|check-?up|(?:is|been|was|very|really) ill|unwell|a fall|remission|all clear|\w+itis|sober|epipen",
    r"医[院生嘱]|大夫|[住出入]院|手术|开刀|[复检]查|[复回覆确门急]诊|体检|健检|查出|一查|化验|[化放理治]疗|癌|瘤"
    r"|结[节石]|息肉|囊肿|中风|[脑心]梗|心脏|支架|搭桥|血[压糖脂管]|尿酸|痛风|糖尿|胆|甲状腺|甲[亢减]|乳腺|[肝肾肺]"
    r"|胃[病镜炎溃]|[肠胃]镜|[腰颈]椎|椎间盘|膝|半月板|韧带|骨[折裂头科质]|石膏|拐杖|轮椅|白内障|助听|失智|痴呆"
    r"|认不[得出]|[抑忧]郁|焦虑|失眠|睡不着|[吃食服停开中西]药|打针|[复康][健复]|病(?![毒])|[发肠胃肺鼻节]炎"
    r"|[摔跌][了倒伤断亲]|[受扭拉]伤|哮喘|试管|流产|核磁|[看睇]护|护工|[养安]老院|身心科|心理|咨[商询]|洗肾|透析",
)
MILESTONE = _compile(
    r"pregnan\w+|expecting|baby|due (?:in|date|on)|weeks along|born|maternity|paternity|adopt\w+|foster\w*|engaged"
    r"|propos(?:e|ed|ing|al)|a ring|wedding|marr(?:y|ied|ying)|anniversary|divorc\w+|separat\w+|split(?:ting)? up"
    r"|broke up|ended (?:it|things)|custody|seeing someone|dating|died|passed away|funeral|put (?:\w+ )?down|ashes"
    r"|mov(?:e|ed|ing) (?:to|in|out|back|house|into|up|down|abroad)|(?:we're|i'm|im) moving|relocat\w+|emigrat\w+|visa"
    r"|citizen\w*|green card|retir\w+|redundan\w+|laid off|layoffs?|let go|fired|sacked|resign\w*|quit|notice"
    r"|promot\w+|new (?:job|role)|the job|last day|sabbatical|graduat\w+|got (?:in|into|a place)|accepted"
    r"|turn(?:s|ing) \d+|b(?:irth)?day|\d0th",
    r"怀[孕起上了]|有[喜咗]|预产|孕|产[检假]|月子|[二三]胎|满月|生[了咗]个?[儿女男bB]"
    r"|[当做](?:爸|妈|爷|奶|外[公婆]|阿姨|姥|老豆)|婚|领证|扯证|注册|摆酒|喜[酒宴帖]|办酒|提亲|见家长|分[手居开]|离了"
    r"|脱单|[谈处交]了?个?(?:对象|[男女]朋友)|拍拖|在一起|[去过离]世|过咗?身|往生|葬|告别式|[忌周]年|搬(?![砖运])|移民"
    r"|签证|落户|户口|退休|[离辞入升转复停]职|辞[了掉工咗]|裁|资遣|被[炒优]|优化|失业|跳槽|[转换]了?[工行岗]"
    r"|[请外借]调|调[去到回岗动]|外派|创业|开了?[个家间]?店|[兑盘顶][出下]|转让|毕业|录取|考[上到取]|上岸|保研"
    r"|[选挑]上|留学|生日|大寿|寿宴|[做过祝]寿|做[六七八九]十|日子定|定了日子|满[五六七八九]十|当兵|入伍",
)
LIVELIHOOD = _compile(
    r"jobs?|interviews?|offer|contract|cv|resume|career|posting|transfer\w*|freelanc\w+|business|shifts|part[- ]time"
    r"|full[- ]time|company|exams?|course|degree|masters|phd|thesis|viva|uni|university|college|school|nursery|daycare"
    r"|class(?:es)?|lessons|licen[cs]e|driving test|training|apply\w*|applied|application|house|flat|apartment"
    r"|mortgage|landlord|lease|rent(?:al|ing)?|deposit|keys|renovat\w+|sold|selling|marathon|half|triathlon|race|choir"
    r"|band|gig|exhibition|recital|publish\w+|novel|volunteer\w*|puppy|kitten|vet|rescue|flights?|flying|fly|trip"
    r"|abroad|visiting|ceremony|party|court|lawyer|solicitor",
    r"工作|面试|offer|简历|履历|内推|合[同约]|试用|实习|总部|部门|生意|店里|[夜晚]班|考[试研公编证博完]|[高中联统会]考"
    r"|学测|小升初|[初高]三|成绩|论文|答辩|读[研博书]|研究[生所]|[硕博]士|大学|[小中]学|幼[儿稚]园|[转开入升]学|学校"
    r"|补习|驾照|证照|报[了名咗]|[上堂]课|在学|学[琴车画]|房|层楼|[买卖]咗?楼|首[付期]|头期|装[修潢]|租|马拉松"
    r"|[半全]马|比赛|训练|演出|展览|出书|[志义]工|[领收]养|[养捡]了|机票|飞|出[差国]|回[国台港]|老家|旅[行游]|请客"
    r"|[年请]假|官司|律师",
)
MONEY = _compile(
    r"owe[sd]?|lend|lent|loan|borrow\w*|pay (?:you|u|it|me) back|debt|payout|savings?|saving up|skint|afford"
    r"|inherit\w+|salary|pay ?(?:rise|cut|day)|\d+k|grand|money",
    r"借|欠|还[你您给钱清]|还[返番]|[\d一两二三四五六七八九十几][万千]|贷|手头|周转|工资|[薪]|人工|奖金|赔|积蓄"
    r"|存[款钱]|垫|份子|随礼|亏|蚀",
)
TASTE = _compile(
    r"allerg\w+|intoleran\w+|c[o]?eliac|gluten|dairy|lactose|vegan|vegetarian|veggie|pescatarian|halal|kosher"
    r"|(?:can'?t|cannot|don'?t|dont|never|doesn'?t) (?:\w+ )?(?:eat|drink|stand|have|do|touch|like|liked)"
    r"|(?:gave|given|giving) up|(?:stopped|quit|off) (?:the )?(?:drink\w*|smok\w+|booze|coffee|caffeine|meat|sugar)"
    r"|off it|cut(?:ting)? out|favou?rite|obsessed|(?:really|mad|well|so) into|always (?:wanted|loved|hated)|hates?"
    r"|terrified|scared of|phobia|collects?|collecting|rash|hives",
    r"过敏|敏感|疹|戒|忌口|[吃食]素|[吃食]斋|素食|不耐|(?:不|唔)(?:能|敢|可以|太|爱)?[吃喝食饮碰]"
    r"|[吃喝食饮碰](?:不[了得惯来]|唔[到得])|最[爱怕]|喜欢|钟意|中意|迷上|迷[恋得]|只[认爱吃喝]|就好这|一直想|从小"
    r"|受不了|[闻沾]不[了得]|怕[狗猫高黑水]|恐高|晕[车船]|收[集藏]|[别莫不][要用再]*[给帮]我[买带寄送]",
)
FAMILY = _compile(
    rf"{ENGLISH_KIN}'?s?|family|boys|girls|old man|other half",
    rf"(?<![哎天他])(?!(?<=你)(?:妈(?!妈)|妹|奶奶的))"
    rf"(?!姐[,们]|[哥姐爸妈弟妹][ ,]|[哥弟]们){CHINESE_KIN}|老[爷太头]子?|家[里人]|屋[企头]|[全一]家"
    r"|阿[女仔哥妹爷]|个[仔女]|囡|我先生|[大小]宝|老[大二]|我家那",
)
FAR_TIME = _compile(
    r"jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|(?:in|of|til|till|until|by|from) may|may \d+|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|(?:the|this|next) fall|easter"
    r"|christmas|xmas|thanksgiving|new year|half term|\d\d?(?:st|nd|rd|th)|(?:next|this|last|a|per|all) (?:month|year"
    r"|term|semester)|(?:\d+|two|three|four|five|six|seven|eight|nine|ten|few|couple of) (?:weeks|months|years)"
    r"|end of the (?:month|year)|for good|every \w+day|\w+days",
    r"[\d一二三四五六七八九十正冬腊]月|[上下这本]个?月|月[底初中尾]|[\d一二三四五六七八九十][号]|[明今后去下出旧]年"
    r"|年[底初后前尾中]|过完?年|春节|节后|开[春年]|[暑寒]假|清明|端午|中秋|国庆|五一|十一(?!点)|元旦|圣诞"
    r"|初[一二三四五六七八九十]|[\d一两二三四五六七八九十半几]个?多?(?:月|年|星期|礼拜|周(?![一二三四五六]))"
    r"|[春夏秋]天|学期|每个?(?:周|星期|礼拜)|逢",
)
NEXT_WEEK = _compile(
    r"next (?:week|\w+day|mon|tues?|wed|thurs?|fri|sat)|last week|week after", r"[上下]+个?(?:周|星期|礼拜)"
)
NOW = _compile(
    r"today|tonight|tonite|tomorrow|tmrw?|this (?:morning|afternoon|evening)|last night|right now|just now"
    r"|\d+ ?(?:min|mins|minutes)|minutes|omw|on my way|running late|in a (?:sec|bit)|lunch|dinner"
    r"|\d\d?(?::\d\d)? ?[ap]m|\d\d?:\d\d",
    r"今[天晚早日朝]|明[天早晚]|听[日朝]|[昨琴寻][晚]|刚[才刚]|头先|早上|中午|晚上|等[下会阵]|一会|待会|马上|分钟"
    r"|[\d一两三四五六七八九十]点|\d:\d\d|路上|楼下|门口",
)
WEEKDAY = _compile(
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|tomorrow", r"(?:周|星期|礼拜)[一二三四五六日天]|[明后]天"
)
DOUBT = _compile(
    r"^if|if (?:i|we|only)|wish (?:i|we)|i'?d|would(?! you)|almost|nearly|kidding|joking|jk|years ago|as a kid"
    r"|at this rate",
    r"如果|要是|假如|万一|恨不得|开玩笑|听说|据说|当年|再这[么样]|没结婚|[好真]想|快要?被",
)
UNSETTLED = _compile(
    r"hope|your?|i'?ll|i think|maybe|might|probably|not|basically", r"希望|可能|也许|好像|大概|[你您]的"
)
CHANGE = _compile(
    r"decided|finally|official(?:ly)?|turns out|found out|came back|confirmed|signed|booked|handed|start(?:s|ed|ing)?"
    r"|stopp(?:ed|ing)|leaving|no (?:longer|more)|any ?more|from now on|since|til|till|until|as of|these days"
    r"|we're (?:off|getting|having|going)|(?:i'm|im) (?:done|off)|got (?:the|a|my|offered)|bought|going back|taking"
    r"|passed|failed|results?",
    r"决定|终于|总算|正式|[定订签批]了|定[在咗]|排[到在了]|[以往今]后|开始|打算|准备|计划|寻思|已经|[再就]也?不|不再"
    r"|改[成吃喝]|[提交递送]了|拿[了到]|[过卖买]了|[卖买签]咗|结果出|出结果|现在|而家|最近|这阵子|起[就要在]|一直|要去"
    r"|就要",
)
ANNOUNCEMENT = _compile(
    r"btw|by the way|oh (?:and|also)|guess (?:what|who)|news|(?:tell|told|telling) (?:you|u|anyone)|fyi|heads up"
    r"|between (?:us|you)|funny you|not great|honestly|tbh|actually|before i forget|meant to say|long story|secret"
    r"|a favou?r",
    r"对了|对啦|[跟和给同]你们?[说讲]|告诉你|话你[知听]|[说讲问][个件]事|顺便|其实|说实话|老实|不瞒|[好坏]消息|好事"
    r"|忘了[说跟]|差点忘|话说|[别莫不]要?[跟和给].{1,3}[说讲]|有件事|系呢",
)
FAVOUR = _compile(
    r"(?:could|can|would|will) (?:you|u|i|we|my)|any chance|(?:would|do) (?:you|u) (?:mind|know any)"
    r"|if (?:you|u) (?:know|hear|still|see)|keep (?:\w+ ){1,3}(?:free|open)|save the date|be my|looking for"
    r"|need (?:a|someone)",
    r"帮[我忙着手]|能不能|可不可以|可唔可以|得唔得|麻烦你|拜托|托你|请你|有没有认识|认不认识|留意|介绍|都要[来到]"
    r"|[时间日子]留|记得来|一[起定]要?来|想请|[卖借]不[卖借]",
)
PROMISE = _compile(
    r"i'?ll|i will|i can (?:do|take|have|lend|drive|help|get|ask|bring|cover|put|pick|look|come)"
    r"|i'?m (?:gonna|going to) (?:send|bring|get|come)|i promise|leave (?:it|that|\w+) (?:to|with) me|count me in"
    r"|on me|let me (?:ask|talk|send|sort|speak)|(?:can|to) (?:stay|crash) (?:with|at)|it'?s yours|consider it done"
    r"|i owe",
    r"我.{0,12}?(?:[帮给替陪带接送借寄发还请教转畀俾载][你您他她佢]|[帮替陪][到着忙]|过[去来嚟]|回[去来]"
    r"|去[问找接办拿看])|我[来嚟包出请负]|包在我|交给我|算我的|住我|[帮给替陪接][你您].{0,8}[问找带留寄买订做看写]"
    r"|一定[到去来]|[就再]跟你说|我.{0,4}问你|发群里|我(?:一定|保证|答应|会)",
)
SELF = _compile(r"i|i'?m|i'?ve|my|me|we|we'?re|we'?ve|our|us", r"[我俺咱]")
IDLE = _compile(
    r"lol|lmao|(?:ha){2,}|episode|ep|season|show|film|movie|netflix|spoilers?|podcast|video|meme|tiktok|game|match|ref"
    r"|goal|weather|rain\w*|snow\w*|traffic|train|bus|tube|tram|parking|queue|printer|wifi|email|meeting|coffee"
    r"|sandwich|pizza|toast|fridge|guy|bloke|woman|man|someone|somebody|people|neighbou?rs?|literally|swear|dream\w*"
    r"|imagine|like an?|apparently|spent|stood|watch\w*",
    r"哈哈|笑死|[那这一]集|剧|电影|综艺|主角|视频|抖音|直播|新闻|热搜|游戏|[场看睇][球波]|天气|[下落][雨雪]|降温|堵"
    r"|塞车|地铁|捷运|公[车交]|巴士|排队|外卖|快递|食堂|奶茶|咖啡|开会|电梯|[那有]个人?|[嗰]个|隔壁|旁边|前面|后面"
    r"|邻居|同事|别人|人家|大[爷妈叔]|结果(?!出)|居然|竟然|[做发]梦|梦[到见]|简直|差点(?!忘)|半天|[得到]我|死我|要死"
    r"|猝死|代码|数据|bug",
)
REACTION = _compile(
    r"congrat\w*|sorry|oh no+|oh (?:my|god|mate|love|man|wow)|ah (?:mate|no|man)|omg|wha+t(?=\W*$|[!?]{2})|wait what"
    r"|no way|seriously|wow|whoa|amazing|brilliant|huge|proud|happy for|awful|rubbish|rough"
    r"|that'?s (?:a lot|great|big)|hope|fingers crossed|good luck|(?:you|u|she|he) ok\w*|how (?:is|are|long)"
    r"|since when|had no idea|didn'?t know|noted|good to know|of course|course|anything|shit|oof|ugh",
    r"恭喜|祝贺|太好了|真的?假的|真的[吗啊?]|天[啊哪呐]|卧槽|我[靠去](?![\w])|哇|蛤|^[啊吓哈咦]\W|\?\?|!!|严重|要紧"
    r"|没事吧|还好[吗吧]|怎么[会回不没]|咋[不没个回]|[啥么]时候的|几时|辛苦|保重|节哀|抱抱|心疼|加油|厉害|犀利"
    r"|可以[啊哦]|不容易|才知道|不早说|记[住下]了|放心|那就好|终于|没问题|当然|一定|阴功|舍不得|替你",
)
THANKS = _compile(
    r"thanks?|thank (?:you|u)|ta|cheers|legend|lifesaver|star|gem|angel|the best|hero|owe you|love (?:you|u)|you sure"
    r"|cry|appreciate\w*",
    r"谢|感恩|唔该|麻烦[你了]|不好意思|辛苦|太好了|爱你|靠你|够意思|拜托|抱拳|🙏|不用",
)
ASKING_AFTER = _compile(
    r"how'?s|hows|how (?:is|are|was|did|have)|(?:you|u) (?:ok|okay|alright|good)|any (?:news|word)"
    r"|what (?:happened|did)|what'?s (?:up|new|wrong)|whats up|why|go on",
    r"怎么?样|咋样|点样|[咋怎]么?[了啦]|还好|如何|做咩|[怎咋点][么解]?[没不唔冇]|什么事|啥事|^说$|[呢喃]\W*$",
)
ASKING_WHEN = _compile(r"when|what (?:day|date)", r"哪天|几号|几时|[啥么]时候")
QUESTION = re.compile(
    r"(?:\?|[吗么呢嘛咩未]|(\w)[不唔没]\1.{0,4})\W*$|^(?:how|what|when|where|who|why|did|are|is|do)s?\b"
)
ABOUT_THE_READER = re.compile(
    r"^(?:\w+ )?(?:you|your|you'?re|u|ur)\b|^[你您]|记得|别忘|注意|祝|快乐|happy b|good luck|congrat|恭喜"
)
ONLY_SECRECY = re.compile(r"^(?:你?先?(?:别|不要)(?:[跟和给].{1,4}[说讲]|告诉.{1,4})|don'?t tell \w+(?: \w+)?)\W*$")
FORWARDED = re.compile(r"https?://|www\.|[【#]|转发|点击|优惠|退订|验证码|取件码|% off|unsubscribe")
