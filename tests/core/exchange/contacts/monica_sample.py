"""A small export in Monica's shape."""

import json

ANA, BO, CY, DINNER = (f"00000000-0000-4000-8000-00000000000{number}" for number in range(1, 5))


def entry(uuid="", data=None, **properties):
    fields = {"uuid": uuid, "created_at": "2025-03-01T08:30:00.000000Z", "properties": properties}
    return fields | ({"data": data} if data else {})


def groups(plural, **values):
    def name(kind):
        return {"activity": "activities", "address": "addresses"}.get(kind, f"{kind}s") if plural else kind

    return [{"count": len(each), "type": name(kind), "values": each} for kind, each in values.items()]


def build_export(plural=False):
    own = groups(
        plural,
        note=[entry(body="Wants to see Hokkaido")],
        call=[entry(called_at="2026-01-05T14:00:00Z", content=None)],
        gift=[
            entry(name="Teapot", status="offered", amount="35.99", date="2025-12-24"),
            entry(name="Kite", status="idea"),
        ],
        debt=[entry(amount=50, currency="EUR", in_debt="yes", status="inprogress", reason="taxi")],
        reminder=[
            entry(title="Wish happy birthday to Ana", initial_date="2025-04-12", frequency_type="year"),
            entry(title="Name day", initial_date="2025-07-26", frequency_type="year", frequency_number=1),
            entry(title="Send photos", initial_date="2025-01-15", frequency_type="month", frequency_number=3),
            entry(title="Long gone", initial_date="2025-01-15", frequency_type="one_time"),
        ],
        task=[entry(title="Return Ana's book", completed=False)],
        address=[entry(name="Home", city="Porto")],
        contact_field=[entry(data="+351 21 000 0000", type="t1"), entry(data="@ana", type="t2")],
        activity=[DINNER],
    )
    birthday = {"is_year_unknown": True, "date": "2025-04-12T00:00:00Z"}
    contacts = [
        entry(ANA, own, first_name="Ana", last_name="Souza", birthdate=birthday, stay_in_touch_frequency=30),
        entry(BO, groups(plural, activity=[DINNER]), first_name="小满", last_name="林", tags=["同学"]),
        entry(CY, first_name="Cy", is_dead=True, birthdate={"date": "1940-02-02T00:00:00Z"}),
    ]
    data = groups(
        plural,
        contact=contacts,
        relationship=[entry(type="father", contact_is=ANA, of_contact=CY)],
        activity=[entry(DINNER, summary="Dinner", happened_at="2025-06-01T00:00:00Z")],
        photo=[entry(dataUrl="data:image/png;base64,AAAA")],
    )
    types = [entry("t1", name="Phone", type="phone"), entry("t2", name="Telegram")]
    account = {"uuid": "a", "data": data, "instance": {"contact_field_types": types}}
    return json.dumps({"version": "1.0-preview.1", "app_version": "4.1.2", "account": account}, indent=1)
