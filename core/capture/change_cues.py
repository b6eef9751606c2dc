"""The whole sentences that ask to change a plan that is already kept."""

from .cue import KindCue
from .named_plans import PRESENT_OF

# These are matched against `Sentence.plain`. `what` names the plan, and `when` its new time or `by` how much later.
_PLEASE = r"^(?:(?:please|pls|can you|actually|oops|sorry|no|wait|ok)[ ,]+)*"
_LATER = r"(?:move|postpone|push|reschedule|shift|bump|delay|put off|snooze|change)"
LENGTH = r"(?:an?|\d+|one|two|three|half an) ?(?:min(?:ute)?|h(?:ou)?r|day|week|month)s?"
_HAN_PLEASE = "^(?:请|帮我|麻烦)?把?"
_HAN_LATER = "(?:改|推迟?|挪|延[期后]?|顺延|提前|往后[推挪])"
HAN_LENGTH = r"(?:[\d一两二三四五六七八九十]+个?半?|半个?)(?:分钟|小时|钟头|天|周|星期|礼拜|月)"
HAN_VERB = "[发交缴买寄取打订还付做写改换拿抢办送修洗签报约转充续退开]"
MOVES = (
    KindCue("", f"{_HAN_PLEASE}(?P<what>.*?) ?(?:推迟|往后[推挪]|延[期后]|顺延|推)(?P<by>{HAN_LENGTH})[吧了]?$"),
    KindCue("", f"{_HAN_PLEASE}(?P<what>.*?)(?:的?时间)? ?{_HAN_LATER}[到成在至为] ?(?P<when>.+?)[吧了]?$"),
    KindCue(
        rf"{_PLEASE}(?:{_LATER}|(?:bring|make)(?=.*(?:forward|earlier|later)))(?: back)? "
        r"(?P<what>.+?)(?<! in)(?<! after)(?<! every)(?<! within)(?: back| out| up| forward)?(?: by| for)? "
        rf"(?P<by>{LENGTH})(?: later| earlier| sooner)?$"
    ),
    KindCue(r"^(?P<what>.+?) ?(?:→|->) ?(?P<when>.+)$"),
    KindCue(rf"{_PLEASE}{_LATER}(?: back)? (?P<what>.+)(?<! back)(?: back)? (?:to|until|till|for) (?P<when>.+)$"),
    KindCue(
        rf"{_PLEASE}(?P<what>.+?)(?:'s| is| was| got| has| has been)? (?:moved|postponed|pushed(?: back)?|rescheduled"
        r"|changed) (?:to|until|till|for) (?P<when>.+)$"
    ),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?: is|'s) (?:now|actually) (?P<when>.+?)(?:,? not .+)?$"),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?: is|'s) (?P<when>.+?),? (?:not .+|now|instead(?: of .+)?)$"),
    KindCue(rf"{_PLEASE}(?:make (?:it|that)|i meant)(?P<what>) (?P<when>.+?)(?:,? not .+| instead)?$"),
    KindCue(rf"{_PLEASE}(?:can we |let'?s )?do (?P<what>.+?) (?P<when>(?:on|at|next|tomorrow|\w+day)\b.*) instead$"),
    KindCue(rf"{_PLEASE}(?:snooze(?: for)?|remind me again in)(?P<what>) (?P<by>{LENGTH})$"),
    KindCue(rf"{_PLEASE}(?:snooze (?:until|till|to)|remind me again)(?P<what>) (?P<when>.+)$"),
)
MAY_MOVE = KindCue(r"^(?P<what>.+?)(?: is|'s) (?P<when>.+)$")
RENAME = KindCue(rf"{_PLEASE}rename (?P<what>.+?) (?:to|as) (?P<title>.+)$")
_AHEAD = rf"(?:the (?P<eve>day|night|evening)|(?P<by>{LENGTH})) (?:before|ahead of|ahead)"
AHEAD_OF_IT = KindCue(rf"^(?P<errand>remind me|.*\b(?:her|him|them)\b.*?) {_AHEAD}$")
EARLY_REMINDERS = (
    KindCue(rf"{_PLEASE}(?:also )?remind me (?:(?:about|of) (?P<what>.+) )?{_AHEAD}(?: too)?$"),
    KindCue(rf"{_PLEASE}(?:also )?remind me {_AHEAD} (?P<what>.+)$"),
)
TICKS = (
    KindCue("", "^(?P<what>.+?)(?<![用吃喝花卖没]) ?(?:已经?)?(?:(?:搞定|完成)了?|[做弄办][完好]了|完了)$"),
    KindCue("", f"{_HAN_PLEASE}(?:勾掉|完成了?|搞定了?|做完了?)[: ]?(?P<what>.+)$"),
    KindCue("", f"^(?P<what>(?:.+{HAN_VERB}(?:[完好到过掉上]|[出过]去)?了|.*{HAN_VERB}[完好]?了[^ ,]+))$"),
    KindCue("", f"^(?P<what>.+已经?{HAN_VERB})$"),
    KindCue(r"^(?:ok,? )?(?:all done|done|did it|did that|done that)(?P<what>)$"),
    KindCue(rf"{_PLEASE}(?:i'?m |i )?(?:done(?: with)?|finished|completed|did|tick(?: off)?)[: ]+(?P<what>.+)$"),
    KindCue(rf"{_PLEASE}(?:mark )?(?P<what>.+?)(?: is| are| as| -|:)? (?:all )?(?:done|finished|sorted|achieved)$"),
    KindCue(r"^(?P<what>.+ (?:paid|sent|bought|booked|ordered|returned|renewed|fixed|submitted))$"),
    KindCue(rf"^(?:i |just |already )*(?P<what>(?:\w{{2,}}[a-df-z]ed|{'|'.join(PRESENT_OF)}) .+)$"),
)
DROPS = (
    KindCue("", "^(?P<what>.+?)[ ,]?(?:取消|不用.?|不去|不办)了$"),
    KindCue("", f"{_HAN_PLEASE}(?:取消|删掉|删除)(?P<what>.+?)的?(?:提醒|待办)$"),
    KindCue("", "^(?:别再?|不用再?|不要再?)提醒我?(?P<what>.+?)了?$"),
    KindCue(rf"{_PLEASE}(?P<what>.+?)(?:'s| is| was| got| has been)? (?:cancell?ed|called off)$"),
    KindCue(
        rf"{_PLEASE}(?:never ?mind|forget about|give up on|(?:i )?cancell?ed|stop reminding me (?:about|to|of)) "
        r"(?P<what>.+)$"
    ),
    KindCue(rf"{_PLEASE}(?:cancel|delete|remove|drop|stop) (?P<what>.+) (?:reminders?|to-?do|task|goal)$"),
    KindCue(rf"{_PLEASE}(?:i )?(?:don'?t|no longer) need (?P<what>.+?) (?:any ?more|after all)$"),
)
MAY_DROP = KindCue(
    rf"{_PLEASE}(?:cancel|delete|remove|drop|scrap|stop) (?!off )(?P<what>.+)$", "^(?:取消|删掉|删除)(?P<what>.+)$"
)
SKIP = KindCue(
    rf"{_PLEASE}(?:skip|pause) (?:the )?(?:(?P<next>next)(?: (?P<count>[1-9]|two|three|four))? |today'?s "
    r"|this week'?s )?(?P<what>.+?)(?: today| tonight| this (?:week|month|time)| (?:until|till) (?P<when>.+))?$"
)
TAKE_BACK = KindCue(
    rf"{_PLEASE}(?:(?:undo|delete|scratch|cancel|forget|remove) (?:that|it)|never ?mind)$",
    "^(?:撤[销消回]|(?:撤[销消回]|删掉|删除|取消)(?:刚才|刚刚|上一)的?那?[条个]?|(?:刚才|刚刚)那[条个](?:删[了掉]|不要了))$",
)
QUESTION = KindCue(
    r"^(?:did|have|has) (?:i|we|you|s?he|they)\b|^(?!can (?:you|we)).*\?$", "[吗呢?]$|了没有?[啊呀]?$|(.)[没不]\\1"
)
