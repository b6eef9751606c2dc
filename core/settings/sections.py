"""What may be in `config.toml`: each table, its keys and their defaults."""

from typing import Annotated

import msgspec
from msgspec import Meta

from ..limits import DAYS, SYNC_KEY_MEGABYTES

Days = Annotated[int, Meta(ge=1, le=DAYS)]


class Section(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file. Each key's description is its line in `config` and in the manual."""


class MuseSection(Section, frozen=True, kw_only=True):
    """Goals, the Feed and reminders."""

    topic_days: Annotated[Days, Meta(description="Days until an interest expires")] = 14
    feed_chars: Annotated[int, Meta(ge=200, description="Characters of an article that an agent reads at once")] = 4000
    remind_chars: Annotated[int, Meta(ge=40, description="Characters of a due reminder passed to an agent")] = 240
    feed_per_day: Annotated[int, Meta(ge=1, description="Pieces picked from subscriptions in a day")] = 5
    feed_days: Annotated[Days, Meta(description="Days until an unread fetched piece ages out")] = 14
    country: Annotated[
        str, Meta(description="Two letters, like US or CN: its holidays, working days and date order")
    ] = ""


class WechatSection(Section, frozen=True, kw_only=True):
    """People."""

    quiet_days: Annotated[Days, Meta(description="Days without contact until someone is quiet")] = 21
    brief_notes: Annotated[int, Meta(ge=1, description="Notes in a brief")] = 5
    keep_notes: Annotated[
        Annotated[int, Meta(ge=10)] | None, Meta(description="Most notes to keep; the oldest go first")
    ] = None
    report_days: Annotated[Days, Meta(description="Days that the report covers")] = 30


class DashboardSection(Section, frozen=True, kw_only=True):
    """The dashboard."""

    theme: Annotated[str, Meta(description="The colour theme")] = "muse-dark"


class NotifySection(Section, frozen=True, kw_only=True):
    """Where `muse watch` sends notifications."""

    desktop: Annotated[bool, Meta(description="Notify on this machine's desktop")] = False
    targets: Annotated[tuple[str, ...], Meta(description="Apprise addresses to notify; never shown")] = ()
    digest: Annotated[str, Meta(description="The time of one morning message, like 07:30")] = ""
    quiet_hours: Annotated[str, Meta(description="When to hold notifications back, like 22:00-07:00")] = ""


class TelegramSection(Section, frozen=True, kw_only=True):
    """The bot."""

    token: Annotated[str, Meta(description="The bot's token; never shown")] = ""
    chat: Annotated[int | str | None, Meta(description="The owner's chat, which pairing sets")] = None
    api_url: Annotated[str, Meta(description="The Bot API server")] = "https://api.telegram.org"

    @property
    def is_paired(self) -> bool:
        """Whether there is a bot, and an owner for it to write to."""
        return bool(self.token and self.chat)


class VoiceSection(Section, frozen=True, kw_only=True):
    """Speech in and out."""

    model: Annotated[str, Meta(description="A Whisper model's name or folder; else small, or whisper-1 at a URL")] = ""
    language: Annotated[str, Meta(description="What you speak, like en, zh or zh-TW; else it is detected")] = ""
    transcribe_url: Annotated[str, Meta(description="An endpoint that transcribes, ending in /v1")] = ""
    speech_url: Annotated[str, Meta(description="An endpoint that speaks, ending in /v1")] = ""
    speech_model: Annotated[str, Meta(description="The model that speaks there")] = "tts-1"
    speech_command: Annotated[tuple[str, ...], Meta(description="A program that speaks, as a list of arguments")] = ()
    voices: Annotated[dict[str, str], Meta(description="For each mind, its voice")] = {}


class InboxSection(Section, frozen=True, kw_only=True):
    """Files that your own tool keeps in step with your phone."""

    folder: Annotated[str, Meta(description="The folder from which `watch` takes lines, chats and recordings")] = ""
    calendar: Annotated[str, Meta(description="An .ics file that `watch` keeps current")] = ""


class ServerSection(Section, frozen=True, kw_only=True):
    """What agents can reach."""

    areas: Annotated[tuple[str, ...], Meta(description="Areas open to agents")] = ("plans", "feed", "people", "mind")
    hosts: Annotated[tuple[str, ...], Meta(description="More Host names that `serve` answers to")] = ()
    calls_per_minute: Annotated[int, Meta(ge=1, description="Requests that `serve` takes in a minute")] = 600


class MindSection(Section, frozen=True, kw_only=True):
    """The minds."""

    tenants: Annotated[tuple[str, ...], Meta(description="Minds besides companion")] = ()
    embeddings: Annotated[bool, Meta(description="Recall and Feed picks by meaning; downloads a model")] = False
    command: Annotated[
        tuple[str, ...], Meta(description="The agent that `mind run` starts, as a list of arguments")
    ] = ()
    run_seconds: Annotated[int, Meta(ge=1, le=86_400, description="Time limit of one run")] = 900
    run_every_minutes: Annotated[
        Annotated[int, Meta(ge=1)] | None, Meta(description="Minutes between the wakes that `watch` triggers")
    ] = None
    consent_domains: Annotated[dict[str, str], Meta(description="More consent domains, each with its least level")] = {}


class SyncSection(Section, frozen=True, kw_only=True):
    """The store that several machines share."""

    url: Annotated[str, Meta(description="The PostgreSQL address; never shown")] = ""
    auto: Annotated[bool, Meta(description="Sync without being asked")] = True
    key_megabytes: Annotated[
        int, Meta(ge=1, le=SYNC_KEY_MEGABYTES, description="Memory that each guess at a new store's passphrase costs")
    ] = 256


class ModelSection(Section, frozen=True, kw_only=True):
    """The user's own language model. Its key is in `MUSE_MODEL_KEY`."""

    url: Annotated[str, Meta(description="An OpenAI-compatible endpoint, ending in /v1")] = ""
    name: Annotated[str, Meta(description="The model's name at that endpoint")] = ""
    seconds: Annotated[int, Meta(ge=1, le=3_600, description="Time limit of one request")] = 120
    agreed: Annotated[str, Meta(description="The host on another machine that you agreed to send to")] = ""


class Settings(Section, frozen=True, kw_only=True):
    """Everything in `config.toml`, with the defaults for what is not."""

    muse: MuseSection = MuseSection()
    wechat: WechatSection = WechatSection()
    dashboard: DashboardSection = DashboardSection()
    notify: NotifySection = NotifySection()
    server: ServerSection = ServerSection()
    mind: MindSection = msgspec.field(default_factory=MindSection)
    sync: SyncSection = SyncSection()
    telegram: TelegramSection = TelegramSection()
    voice: VoiceSection = msgspec.field(default_factory=VoiceSection)
    inbox: InboxSection = InboxSection()
    model: ModelSection = ModelSection()
    keys: dict[str, str] = {}
