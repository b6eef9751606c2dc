"""The countries that `muse.country` may name, and what each decides without a calendar."""

# Those of the `holidays` library, listed here so that reading the settings does not import it. A test compares the two.
_CODES = (
    "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT BV BW BY BZ "
    "CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH ER ES ET FI FJ FK FM FO "
    "FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE "
    "JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO "
    "MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW "
    "PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM "
    "TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS XK YE YT ZA ZM ZW UK "
)
_MONTH_FIRST = ("US", "CA", "CN", "TW", "JP", "KR", "PH", "MN", "HU", "LT", "PR", "GU")
_SOUTHERN = ("AU", "NZ", "ZA", "AR", "BR", "CL", "UY", "PY")
LUNAR_COUNTRIES = ("CN", "TW", "HK")


def is_known_country(code: str) -> bool:
    """Whether there are holidays for this upper-case code."""
    return code in _CODES.split()


def writes_month_first(country: str) -> bool | None:
    """Whether `3/4` is in March there. None with no country."""
    return country in _MONTH_FIRST if country else None


def is_southern(country: str) -> bool:
    """Whether its summer begins in December."""
    return country in _SOUTHERN
