"""Small address books, made up."""


def cards(*bodies, version="3.0"):
    """A vCard file. A body's lines are split at `|`."""
    lines = (line for body in bodies for line in ("BEGIN:VCARD", f"VERSION:{version}", *body.split("|"), "END:VCARD"))
    return "".join(f"{line}\r\n" for line in lines)


GOOGLE = """\
First Name,Middle Name,Last Name,Phonetic First Name,Nickname,Organization Name,Birthday,Notes,Labels,\
E-mail 1 - Label,E-mail 1 - Value,Phone 1 - Label,Phone 1 - Value
小满,,林,,Mango,,--04-12,"two
lines",同学 ::: * myContacts ::: * starred,,,Mobile,138 0000 0001 ::: 138 0000 0002
Ana,M.,Souza,,,Acme,1990-12-25,,* myContacts,Home,ana@example.org,,
"""
OLDER_GOOGLE = """\
Name,Given Name,Family Name,Birthday,Group Membership,E-mail 1 - Type,E-mail 1 - Value
Ana Souza,Ana,Souza,1990-04-12,* My Contacts ::: Choir,Home,ana@example.org
"""
OUTLOOK = """\
Title,First Name,Middle Name,Last Name,Company,Job Title,Business Fax,Mobile Phone,Anniversary,Birthday,E-mail Address
Dr.,Ana,,Souza,Acme,Editor,555 0199,555 0100,0/0/00,4/12/1990,ana@example.org
,Bo,,Na,,,,,0/0/00,0/0/00,
"""
OUTLOOK_CHINESE = """\
名,中间名,姓,单位,职务,移动电话,住宅电话,电子邮件地址,附注,纪念日,类别,生日
小满,,林,青山书店,店长,13800000001,,,大学室友,00/0/0,同学;朋友,1990/4/12
伟,,王,,,13800000002,,,,00/0/0,,00/0/0
"""
LINKEDIN = """\
Notes:
"Some addresses are missing, because their owners keep them private."

First Name,Last Name,URL,Email Address,Company,Position,Connected On
Ana,Souza,https://www.linkedin.com/in/ana-made-up,,"Acme, Inc.",Editor,05 Mar 2026
,,,,,,06 Mar 2026
"""
WECHATMSG = """\
UserName,Alias,Type,Remark,NickName,PYInitial,RemarkPYInitial,label,gender,telephone,signature
wxid_one,mango_90,3,小满,Mango,M,XM,同学,女,13800000001,
wxid_two,,3,,阿远,AY,,,男,,
wxid_stranger,,4,,路人,LR,,,,,
123@chatroom,,2,,读书会,DSH,,,,,
gh_news,,3,,早报,ZB,,,,,
filehelper,,3,,文件传输助手,WJ,,,,,
"""
WEFLOW = """\
用户名,显示名称,备注,昵称,微信号,标签,描述,个性签名,地区,类型
wxid_one,小满,小满,Mango,mango_90,同学,,,,好友
123@chatroom,读书会,,读书会,,,,,,群聊
"""
TYPED = """\
姓名,手机号,生日,关系,备注,上次联系,联系频率
林小满,13800000001,农历八月十五,同学、朋友,爱喝茶,2026/9/1,30天
老周,,4月12日,同事,,,
"""
