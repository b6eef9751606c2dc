"""Words and characters that are too frequent in any day's news to tell a subject on their own."""

# Less common than `vocabulary.COMMON`: they are part of a subject, but a piece needs more than one of them.
EVERYDAY = """
able abroad accept access achieve across act actual adult advance afford afternoon agency agent agree ahead aim allow
almost alone along already always amateur ancient animal annual anymore anyone apart apartment appear apply approach
approve arm arrive attack attempt attend autumn available average avoid award away baby bag balance ball band bar
battery battle beach bear beat beautiful become bed begin behind believe belt benefit beyond bit black block blood blue
board boat boss bottom boy brain branch brand bridge brother brown budget burn bus busy camp campaign cancel capital
career cash cast catch cell central centre certificate chain challenge chance channel charge chief chip choice church
claim classic climb clock club coach coast cold collect college colour comfortable community compete competition
concern condition confidence confident connect consistent contact content continue contract convert cook cool copy core
corner council count couple court cover craft crash create credit crew crisis cross crowd customer cycle damage dark
daughter dead death debate decade decent decide degree deliver demand department detail die difficult digital dinner
direct director discover distance doctor double dream dress drink drop dry earn earth east eat economy edge edit
education effect effort election electric emergency employee engine enjoy enter entire entry environment escape
establish evening everyone exam exchange expand expect expert explain explore extra eye factory fail fair fan farm fear
feature fee feed fight figure fill film finance fire firm fish flat flight floor flow fly focus follow foot force
foreign forest forget forward fresh fuel fun fund gain gap gas gift girl glass gold golden grade grand green ground
guard guest hair hall handle hang happen happy hear heart heat heavy hill hire hit holiday hope hospital host hot hotel
huge hunt husband ice image impact income increase independent indoor inside install instead international internet
island join journey judge jump junior kick kill king kitchen lake land launch law lay league leg legal lesson library
licence license lift limit link listen load loan lock loss lot lunch mail maintain major map mark mass master match
material meal measure medical member memory mental message metal middle mile milk million miss mission mix mobile
moment mountain music native nature near negative normal north offer official oil operate option organise organize
original outdoor outside pace pack pain paint pair park partner pass past path patient pattern peace peak perfect
perform period permit personal physical picture pilot pitch plane plant platform player plot pool poor pop popular port
position positive pound prepare press pressure prevent print private prize produce professional profit progress promise
proper property protect provide publish pull push qualify quality quarter queen quiet quit race radio rain raise range
rank rate reach rebuild receive recover red reduce region register regular relationship remote remove renew rent repair
replace require rescue resource restore return rich ride ring rise risk river road rock role roll root round route
routine safety sale scale scene schedule score scratch screen sea search season seat secret secure security senior
sense series serious serve session settle shape sheet shift ship shoot shop shot single sister sit size skill skin sky
sleep slow smart smoke snow society soft solid solo solve son song sort sound source south speak special speed spend
split sport spot square staff stage standard star station stay steel stick stock stone store storm straight strategy
street strength stress strike string strong structure style submit success sugar suit sun supply survive switch target
taste teach teacher throw ticket title total touch tough tour town trace track trade traditional traffic transfer
transit travel treat tree trend trial truck true trust understand union unit university upgrade van video village visit
voice vote wake wall war warm wash waste wave wear weather weight west wheel white whole wide wife wild wind window
wing winner winter wish wood worth wrong yard youth zero
"""

EVERYDAY_ZH = """
人生 第一 一个 一次 一定 一起 一点 一级 二级 中级 高级 初级 下来 起来 上来 出来 下去 回来 上去 以上 以下 以内 之内 之后
以后 现在 今后 目前 已经 不再 不要 不能 不用 不到 不吃 至少 真正 终于 彻底 重新 继续 保持 改善 改变 改掉 改成 变成
成为 做到 达到 实现 解决 处理 搞定 恢复 增加 减少 降低 降到 降下 提前 申请 安排 准备 开始 完成 坚持 学习 学会 练习
考试 通过 参加 报名 整理 建立 建造 建设 打造 制作 使用 找到 拿到 留下 帮助 照顾 支持 独立 自由 稳定 正式 正常 全部
个人 自己 大家 别人 家庭 家人 家中 在家 回家 老家 老人 小孩 闺女 宝贝 爷爷 奶奶 外婆 外公 婆婆 老爸 老妈 阿嬷 同事 同学
老师 学生 学校 大学 老板 客户 国家 国际 国内 全国 全球 台湾 北京 上海 美国 地方 本地 当地 传统 现代 古代 当代 经济 政策
行业 企业 专业 业余 职业 能力 水平 成绩 效率 质量 品质 结果 效果 收入 价格 费用 成本 资金 存到 万元 安全 环境 能源 资源
信息 数据 网络 平台 手机 电脑 设计 开发 研究 分析 教育 科技 科学 艺术 活动 运动 比赛 训练 身体 状态 关系 故事 作品
照片 视频 影片 周末 假期 度假 晚上 早上 每晚 春天 夏天 秋天 冬天 春节 过年 年中 一年 两年 三年 半年 今天 小时 房子 车子
东西 事情 部分 主要 重要 简单 基本 日常 第二 人家 中心 出去 出门 上班 下班 吃饭 过去 未来 特色 文字 动物 植物 自然
适应 成长 统一 定期 复习 推进 落实 确定 决定 考虑 尝试 挑战 突破 提高 提升 加强 优化 升级 调整 规划 记录 纪录 参与 组织
举办 联系 沟通 交流 合作 负责 管理 控制 维持 避免 防止 减轻 缩短 扩大 积累 累积 培养 发表 发布 上线 推出 获得 取得 得到
进入 离开 回到 结束 收拾 打理 陪伴 享受 体验 了解 认识 理解 熟悉 掌握 独自 亲手 亲自 顺利 按时 规律 固定 持续 长期 短期
完整 全面 基础 普通 一般 合格 流利 熟练 轻松 认真 努力 方案 任务 流程 内容 材料 资料 工具 设备 空间 机会 压力 情况 方式
国庆 元旦 中秋 五一 月份 季度 期间 最后 最近 明年 年底 小区 社区 城市 农村 团队 部门 单位 用户 新手 大人 全家 一家
银行 书面 人力 人员 人民 人口 人才 人数 工人 工程 工业 工厂 进行 举行 执行 发行 流行 行动 行为 行政 发生 发现 发出 出现
出发 推动 机构 机关 机场 机制 政府 市民 市区 全市 全省 居民 民众 中央 中间 中方 高速 高度 高温 大型 大量 大会 重大 重点
会议 协会 公布 公开 公共 公园 公路 道路 交通 电力 电视 电话 面临 面积 表示 表现 代表 显示 指出 认为 分别 分布 数字 数量
生产 产业 商业 商品 地区 地点 现场 场所 首次 首个 首批 多家 多地 多数 许多 同时 共同 相关 有关 关注 影响 需求 要求 标准
"""

# Outside these, one character can carry a subject, as 钓 does.
CHARACTERS_ZH = """
的一是不了在人有我他这个们中来上大为和国地到以说时要就出会可也你对生能而子那得于着下自之年过发后作里用道行所然家种事
成方多经么去法学如都同现当没动面起看定天分还进好小部其些主样理心她本前开但因只从想实日军者意无力它与长把机十民第公此
已工使情明性知全三又关点正业外将两高间由问很最重并物手应战向头文体政美相见被利什二等产或新己制身果加西斯月话合回特代
内信表化老给世位次度门任常先海通教儿原东声提立及比员解水名真论处走义各入几口认条平系气题活尔更别打女变四神总何电数安
少报才结反受目太量再感建务做接必场件计管期市直德资命山金指克许统区保至队形社便空决治展马科司五基眼书非则听白却界达光
放强即像难且权思王象完设式色路记南品住告类求据程北边死张该交规万取拉格望觉术领共确传师观清今切院让识候带导争运笑飞风
步改收根干造言联持组每济车亲极林服快办议往元英士证近失转夫令准布始怎呢存未远叫台单影具罗字爱击流备兵连调深商算质团集
百需价花党华城石级整府离况亚请技际约示复病息究线似官火断精满支视消越器容照须九增研写称企八功吗包片史委乎查轻易早曾除
农找装广显吧阿李标谈吃图念六引历首医局突专费号尽另周较注语仅考落青随选列武红响虽推势参希古众构房半节土投某案黑维革划
敌致陈律足态护七兴派孩验责营星够章音跟志底站严巴例防族供效续施留讲型料终答紧黄绝奇察母京段依批群项故按河米围江织害双
境客纪采举杀攻父苏密低朝友诉止细愿千值仍男钱破网热助倒育属坐帝限船脸职速刻乐否刚威毛状率甚独球般普怕弹校苦创假久错承
印晚兰试股拿脑预谁益阳若哪微尼继送急血惊伤素药适波夜省初喜卫源食险待述陆习置居劳财环排福纳欢雷警获模充负云停木游龙树
疑层冷洲冲射略范竟句室异激汉村哈策演简卡罪判担州静退既衣您宗积余痛检差富灵协角占配征修皮挥胜降阶审沉坚善妈刘读啊超免
压银买皇养伊怀执副乱抗犯追帮宣佛岁航优怪香著田铁控税左右份穿艺背阵草脚概恶块顿敢守酒岛托央户烈洋哥索胡款靠评版宝座释
景顾弟登货互付伯慢欧换闻危忙核暗姐介坏讨丽良序升监临亮露永呼味野架域沙掉括鱼杂误湾吉减编楚肯测败屋跑梦散温困渐封救贵
缺楼县尚毫移娘朋画班智亦耳恩短掌恐遗固席松秘谢遇康虑幸均销钟诗藏赶剧票损忽巨旧端探湖录叶春乡附吸予礼港雨呀板庭妇归睛
饭额含顺输摇招婚脱补谓督毒油疗旅泽材灭逐莫笔亡鲜词圣择寻厂睡博勒烟授诺伦岸奥唐卖俄炸载洛健堂旁宫喝借君禁阴园谋避抓荣
姑孙逃牙束跳顶玉镇雪午练迫爷篇肉嘴馆遍凡础洞卷坦牛宁纸诸训私庄祖丝翻暴森塔默握戏隐熟骨访弱蒙歌店鬼软典欲萨伙遭盘爸扩
盖弄雄稳忘亿刺拥徒杨齐赛趣曲刀床迎冰虚玩析窗醒妻透购替塞努休虎扬途侵绿兄迅套贸毕唯谷轮库迹尤竞街促延震弃甲伟麻川申缓
潜闪售灯针络抵抱鼓植纯夏忍页杰筑折贝尊吴秀混臣雅振染盛怒舞圆搞狂措姓残秋培迷诚宽宇猛摆梅毁伸摩盟末乃悲拍丁赵硬麦操阻
订彩抽赞魔纷沿喊违妹浪汇币丰蓝殊献桌啦瓦援译夺汽烧距裁偏符勇触课敬哭懂墙袭召罚厅拜巧侧韩冒债融惯享戴童乘挂奖绍厚纵障
讯涉彻刊丈爆乌役描洗患妙镜唱烦签仙彼症仿倾牌陷咱菜闭奋庆撤泪茶疾缘播朗奶季丹尾仪偷奔珠驻孔宜桥淡翼恨繁寒伴叹旦愈潮粮
缩聚径恰挑袋灰捕珍幕映裂泰隔启尖忠累炎暂估泛荒偿横拒瑞忆孤鼻闹羊呆厉衡胞零穷舍码婆腿胆津俗辩胸晓劲贫仁偶辑邦恢赖圈摸
冬闺攒辆趟瘦糖胖租聊轨婴娃嬷冠馨凉
"""
