import pytest

from muse.core.subscriptions.relevance.cues import parse_brief, parse_goal, parse_interest
from muse.core.subscriptions.relevance.scorer import Feedback, RelevanceScorer
from muse.core.subscriptions.relevance.terms import to_phrase
from muse.core.subscriptions.relevance.topics import read_topics

FILLER = "The council met on Tuesday and nothing was decided. " * 10


def per_cue(cues, title, text="", feedbacks=()):
    return RelevanceScorer(cues, feedbacks).score(title, text).cue is not None


@pytest.mark.parametrize(
    ("interest", "wanted", "unwanted"),
    [
        ("cargo bikes", "A Cargo Bike for two children", "Cargo ships wait outside the port"),
        ("cargo bikes", "Electric cargo bicycles, tested", "Mountain bikes on sale"),
        ("sourdough baking", "A sourdough starter in five days", "Baking soda cleans ovens"),
        ("machine learning", "Machine-learning at the edge", "Learning to fix a washing line"),
        ("electric cars", "An electric car for the hills", "Electric toothbrushes, tested"),
        ("urban gardening", "Gardening on a balcony", "Urban foxes"),
        ("Rust", "Rust 2.0 is out", "Whom to trust"),
        ("AI", "What AI cannot do", "She said it again"),
        ("C++", "Modules in C++", "Vitamin C"),
        ("C#", "Records in C# 15", "Pointers in C"),
        ("vitamin D", "Vitamin D in winter", "Vitamin C in winter"),
        ("crème brûlée", "Creme brulee without a torch", "Shaving cream"),
        ("running", "Running in winter", "How to run a meeting"),
        ("tea and coffee", "Coffee prices climb", "Teams that work"),
        ("手冲咖啡", "手冲咖啡入门指南", "咖啡店倒闭潮"),
        ("货运自行车", "荷兰人为什么爱货运单车", "银行车贷利率下调"),
        ("机器学习", "机器学习的数学基础", "高效学习的方法"),
        ("城市骑行", "周末骑行路线推荐", "城市房价继续下跌"),
        ("载货自行车", "货运自行车来了", "自行车比赛"),
        ("e-bikes", "Electric bikes get cheaper", "Bike lanes widen"),
        ("Rust 编程", "Rust 1.99 发布", "Python 编程技巧"),
        ("猫", "如何给猫洗澡", "如何给狗洗澡"),
        ("Python 异步", "Python异步编程详解", "Python 打包"),
        ("ＳＱＬｉｔｅ", "sqlite tips", "SQL tips"),
    ],
)
def test_an_interest_draws_its_subject_and_not_its_lookalikes(interest, wanted, unwanted):
    cues = parse_interest("topic-1", interest)
    assert per_cue(cues, wanted)
    assert not per_cue(cues, unwanted)


@pytest.mark.parametrize(
    ("goal", "wanted", "unwanted"),
    [
        ("Choose a bicycle", "The best bikes for commuting", "How to choose a mortgage"),
        ("Hand in the thesis draft", "Finishing a thesis", "The draft picks, ranked by hand"),
        ("Run 10 km", "Your first 10K run", "Run containers anywhere"),
        ("Move house", "Moving house with a cat", "House passes a bill to move the capital"),
        ("learn spanish someday", "Learning Spanish with podcasts", "Someday we will all learn"),
        ("find a new job", "Settling into a new job", "Steve Jobs and the new iPhone"),
        ("Sell the car", "Selling your car privately", "Car makers sell fewer vans"),
        ("雅思考到7分", "雅思听力的陷阱", "考到驾照之后"),
        ("學會彈烏克麗麗", "乌克丽丽的第一课", "烏克蘭的冬天"),
        ("Learn Japanese", "Japanese particles explained", "Learn to juggle"),
        ("给妈妈订体检 [WIP]", "老年人体检项目怎么选", "妈妈的拿手菜"),
        ("跑完半程马拉松", "马拉松训练计划", "跑完这条街"),
        ("减肥十斤", "减肥食谱", "十斤大米"),
        ("学习日语", "日语语法十讲", "学习效率低怎么办"),
        ("买一辆自行车", "通勤自行车选购", "买一辆二手汽车"),
    ],
)
def test_a_goal_draws_by_its_subject_and_not_its_verb(goal, wanted, unwanted):
    cues = parse_goal("goal-1", goal)
    assert per_cue(cues, wanted)
    assert not per_cue(cues, unwanted)


@pytest.mark.parametrize("goal", ["Call mom", "Ship the draft", "跑10公里", "每天写三百字"])
def test_a_goal_without_a_subject_draws_nothing(goal):
    assert parse_goal("goal-1", goal) == []


def test_a_passing_mention_is_not_enough():
    cues = parse_interest("topic-1", "sourdough")
    assert per_cue(cues, "Weekend notes", "Sourdough takes patience. " + FILLER)
    assert per_cue(cues, "Weekend notes", FILLER + "Sourdough is slow. Feed the sourdough daily.")
    assert not per_cue(cues, "Weekend notes", FILLER + "Lunch was on sourdough.")


def test_words_of_a_subject_must_stand_together():
    assert not per_cue(
        parse_interest("topic-1", "cargo bikes"), "Port news", f"Cargo is up. {FILLER} Bikes are banned."
    )


@pytest.mark.parametrize(
    ("brief", "wanted", "unwanted"),
    [
        ("Bicycles for carrying things, and short pieces on writing", "On writing every day", "Short sellers"),
        ("Bicycles. No racing or politics.", "Bicycle lights", "Bicycle racing results"),
        ("园艺。别给我推广告和明星八卦", "园艺入门", "园艺工具广告"),
        ("园艺。别给我推广告和明星八卦", "园艺入门", "园艺节目里的明星八卦"),
        ("園藝，別再給我推薦廣告", "園藝入門", "园艺工具广告"),
        ("特别推荐园艺，广告就别推了", "园艺入门", "园艺工具广告"),
        ("对八卦不感兴趣，园艺", "园艺入门", "园艺圈八卦"),
        ("讨厌广告，喜欢园艺", "园艺入门", "园艺工具广告"),
        ("Gardening. I am tired of politics", "Gardening in shade", "The politics of gardening"),
        ("Less politics, more gardening", "Gardening in shade", "The politics of gardening"),
        ("我想看关于写作和园艺的文章，不要广告", "写作的十个习惯", "园艺工具广告"),
    ],
)
def test_the_brief_draws_and_rules_out(brief, wanted, unwanted):
    assert per_cue(parse_brief(brief), wanted)
    assert not per_cue(parse_brief(brief), unwanted)


def test_less_like_this_keeps_out_the_like_but_not_the_interest():
    cues, less = parse_interest("topic-1", "cargo bikes"), [Feedback(-1, "Cargo bike discount coupons", "topic-1")]
    assert "less like this" in RelevanceScorer(cues, less).score("More discount coupons for cargo bikes").why
    assert per_cue(cues, "Cargo bikes on icy roads", feedbacks=less)


def test_more_like_this_ranks_the_like_first():
    scorer = RelevanceScorer(
        parse_interest("topic-1", "cargo bikes"), [Feedback(1, "Cargo bike brakes, serviced", "topic-1")]
    )
    assert scorer.score("Brakes for a cargo bike").score > scorer.score("Baskets for a cargo bike").score


@pytest.mark.parametrize(
    ("goal", "title", "summary", "is_wanted"),
    [
        ("get my blood pressure down", "Less salt for hypertension", "A trial of six hundred adults.", True),
        ("get my blood pressure down", "Pressure on the blood bank", "Donors are needed this winter.", False),
        ("learn rust", "Rust ownership in pictures", "Why the compiler says no.", True),
        ("learn rust", "Getting rust off a gate", "Wire wool and an afternoon.", False),
        ("lose 10 kg", "The plateau", "Why a calorie deficit stops working.", True),
        ("practise mindfulness", "Mind the gap", "A history of the announcement.", False),
        ("学好日语", "JLPT N3 in six months", "A plan for people with jobs.", True),
        ("明年去日本玩", "京都大阪五日行程", "每天只去两个地方，不赶路。", True),
        ("明年去日本玩", "日本央行宣布加息", "国债收益率应声走高，汇率波动。", False),
    ],
)
def test_related_words_draw_a_piece_and_one_doubtful_word_does_not(goal, title, summary, is_wanted):
    assert per_cue(parse_goal("goal-1", goal), title, summary) == is_wanted


def test_an_interest_is_not_widened_to_its_whole_topic():
    cues, summary = parse_interest("topic-1", "housing in Leeds"), "Tenants and landlords disagree about rent."
    assert per_cue(cues, "Evictions rise in Leeds", summary)
    assert not per_cue(cues, "Evictions rise in Oslo", summary)


def test_every_line_of_the_thesaurus_can_be_named_and_no_term_is_empty():
    for topic in read_topics():
        assert topic.sure or topic.ambiguous
        for term in (*topic.sure, *topic.ambiguous, *topic.hints, *topic.shared):
            assert to_phrase(term).strip() and "@" not in term, term


@pytest.fixture
def no_thesaurus(monkeypatch):
    monkeypatch.setattr("muse.core.subscriptions.relevance.cues.find_topics", lambda *_, **__: {})


@pytest.mark.parametrize(
    ("goal", "title", "summary"),
    [
        ("Build a cedar canoe", "Fibreglassing a canoe hull", "Three coats and much sanding."),
        ("Get planning permission for the dormer", "Dormers that suit a terrace", "Five designs compared."),
        ("Paint the kitchen", "Choosing paint for cabinets", "Eggshell or satin."),
        ("Learn to juggle five balls", "A juggler's warm-up", "Ten minutes before each session."),
        ("Build a treehouse for the kids", "Tree house platforms", "Bolts that let the trunk grow."),
        ("Learn bookbinding", "Binding a book with linen thread", "A first project."),
        ("养好那缸锦鲤", "锦鲤春季喂食", "水温十度以下就该停食，回暖之后少量多次。"),
        ("修好那台老收音机", "电子管收音机的常见故障", "先换电容，再查变压器和喇叭。"),
        ("學會修理機械錶", "機械錶保養週期", "五年洗一次油，防水圈每年檢查。"),
    ],
)
def test_one_word_in_any_form_draws_a_piece_for_a_goal_outside_the_thesaurus(no_thesaurus, goal, title, summary):
    assert per_cue(parse_goal("goal-1", goal), title, summary)


@pytest.mark.parametrize(
    ("goal", "title", "summary"),
    [
        ("Build a cedar canoe", "Police find stolen canoe", "Two men were arrested on Monday."),
        ("Build a cedar canoe", "A weekend in Cedar Rapids", "Where the locals have breakfast."),
        ("learn rust", "How to get rust off a gate", "Wire wool and an afternoon."),
        ("给老房子换窗户", "窗户厂商季度利润大增", "股价应声上涨，创下年内新高。"),
    ],
)
def test_one_word_in_unrelated_news_a_name_or_another_sense_is_not_enough(goal, title, summary):
    assert not per_cue(parse_goal("goal-1", goal), title, summary)


def test_news_of_an_interest_is_wanted():
    assert per_cue(parse_interest("topic-1", "Boeing"), "Boeing shares fall", "Investors expected higher earnings.")


def test_a_whole_match_ranks_above_one_shared_word():
    scorer = RelevanceScorer(parse_goal("goal-1", "Build a cedar canoe"))
    assert scorer.score("A cedar canoe").score > scorer.score("Canoe paddles").score > 0


@pytest.mark.parametrize(
    ("goal", "wanted", "unwanted"),
    [
        ("Walk the Camino", "Camino hostels open early", "An orange El Camino goes to auction"),
        ("Visit Norway", "Norway by night train", "Norway 2-1 Sweden"),
        ("Fix the porch before Easter", "Porch boards that last", "Easter recipes"),
        ("Clear out the truck bay", "Emptying a truck for good", "Truck prices hold steady"),
        ("Save 4k for a sofa", "Sofa frames that last", "4K screens get cheaper"),
        ("Pay off the Amex", "Balance transfer offers lengthen", "Pay rises slow"),
        ("练好行书", "行书的章法", "银行书面答复储户"),
        ("把血压降下来", "血压早晚不同", "球迷血压飙升"),
        ("年底减到120斤", "热量缺口多大合适", "西瓜重达120斤"),
    ],
)
def test_a_lone_word_draws_a_piece_unless_it_is_there_by_chance(goal, wanted, unwanted):
    summary = "There is more on the second page." if goal.isascii() else "全文较长，第二页还有几张配图。"
    assert per_cue(parse_goal("goal-1", goal), wanted, summary)
    assert not per_cue(parse_goal("goal-1", goal), unwanted, summary)


def test_a_doubtful_word_of_an_interest_is_not_enough_in_other_news():
    cues = parse_interest("topic-1", "beekeeping")
    assert not per_cue(cues, "Pupil wins spelling bee", "She spelled forty words in a row.")
    assert per_cue(cues, "Beekeeping club wins a prize", "It has forty members this year.")


def test_the_best_of_many_matching_cues_wins_wherever_it_stands():
    others = [
        cue for word in ("violin", "orchard", "harbour", "lantern", "ferry") for cue in parse_interest(word, word)
    ]
    best = parse_interest("best", "sourdough")
    text = "A violin, an orchard, a harbour, a lantern and a ferry. " * 3
    for cues in (best + others, others + best):
        found = RelevanceScorer(cues).score("Sourdough", text)
        assert (found.cue.id, found.score) == ("best", pytest.approx(1.06))
