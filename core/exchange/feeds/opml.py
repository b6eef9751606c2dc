"""OPML: the list of subscriptions that every feed reader writes and reads."""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ...errors import MuseError, StoreError
from ...feed.urls import is_web_url, resolve_url
from ...services import Services
from ...text.strings import one_line
from ..format import Confidence, Format, ImportJob
from ..json_xml import load_xml
from ..source import ImportSource

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


_TAKES_ALL = "museAll"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NEXT_TAG = re.compile(r"(?=<outline\b|</outline|</body|<!--|-->)", re.IGNORECASE)
# A value ends only at a quote that the next attribute or the end of the tag follows.
_ATTRIBUTE = re.compile(r"""\s*([\w:.-]+)\s*=\s*(["'])(.*?)\2(?=\s*[\w:.-]+\s*=\s*["']|\s*/?>\s*\Z)""", re.DOTALL)
_ENTITY = re.compile(r"&#?\w{1,32};")


def recognise(source: ImportSource) -> Confidence:
    """Whether the root element is `opml`."""
    head = source.head.lstrip()
    return (
        Confidence.SURE
        if head.startswith("<") and re.search(r"<opml[\s>]", head[:4000], re.IGNORECASE)
        else Confidence.NO
    )


def prepare(job: ImportJob) -> Callable[[], None]:
    """Read the list, and return the function that subscribes to each feed. None is fetched until the next refresh."""
    return partial(_subscribe, job, list(_walk_outlines(load_xml(job.source, _repair), "")))


def _repair(text: str) -> str:
    """`text` as well-formed XML. Many readers write titles into attributes as they are, with quotes, tags and all."""
    return "".join(map(_repair_outline, _NEXT_TAG.split(_NOT_XML.sub("", text))))


def _repair_outline(part: str) -> str:
    fields, at = dict[str, str](), len("<outline")
    while part.startswith("<outline") and (found := _ATTRIBUTE.match(part, at)):
        fields.setdefault(found[1], found[3])
        at = found.end()
    if not fields:
        return _ENTITY.sub(lambda entity: html.escape(html.unescape(entity[0])), part)
    values = {name: _ENTITY.sub(lambda entity: html.unescape(entity[0]), value) for name, value in fields.items()}
    return "<outline" + "".join(f' {name}="{html.escape(value)}"' for name, value in values.items()) + part[at:]


def _subscribe(job: ImportJob, outlines: list[tuple[str, dict[str, str]]]) -> None:
    for folder, fields in outlines:
        title, url = fields.get("title") or fields.get("text", ""), fields.get("xmlurl") or fields["url"]
        url = re.sub(r"^feed:(?://|(?=https?:))", lambda old: "http://" if "/" in old[0] else "", url)
        where = f"outline “{one_line(title or url, 60)}”"
        if fields.get("type", "").lower() in ("link", "include") and not fields.get("xmlurl"):
            job.result.skip(where, "it points to another list or page, not a feed")
        elif not is_web_url(url) or "filtercmd" in fields:
            job.result.skip(where, "it is not a plain http or https address")
        else:
            site, takes_all = resolve_url(fields.get("htmlurl", ""), url), fields.get(_TAKES_ALL.lower()) == "true"
            try:
                if job.muse.subscriptions.add_unfetched(
                    url, title=title, site=site, folder=folder, everything=takes_all
                ):
                    job.result.add("subscriptions")
            except StoreError:
                raise
            except MuseError as error:
                job.result.skip(where, str(error))
    if job.result.added:
        job.result.remarks.append("`muse refresh` checks the new feeds; they bring no backlog.")


def _walk_outlines(parent: "Element", folder: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each outline that has an address, with the path of the folders around it."""
    for element in parent:
        fields = {name.lower(): value.strip() for name, value in element.attrib.items()}
        name = fields.get("text") or fields.get("title", "")
        if fields.get("xmlurl") or fields.get("url"):
            yield folder, fields
            name = ""
        yield from _walk_outlines(element, "/".join(filter(None, (folder, name))))


def export(muse: Services) -> str:
    """Every subscription, in the folders that it came in."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring

    root = Element("opml", version="2.0")
    SubElement(SubElement(root, "head"), "title").text = "Muse subscriptions"
    folders: dict[tuple[str, ...], Element] = {(): SubElement(root, "body")}
    for each in muse.subscriptions.list():
        path = tuple(filter(None, each.folder.split("/")))[:20]
        for depth, name in enumerate(path, 1):
            if path[:depth] not in folders:
                folders[path[:depth]] = SubElement(folders[path[: depth - 1]], "outline", text=name, title=name)
        fields = {"type": "rss", "text": each.label, "title": each.label, "xmlUrl": each.url, "htmlUrl": each.site}
        fields[_TAKES_ALL] = "true" if each.all else ""
        SubElement(folders[path], "outline", {name: value for name, value in fields.items() if value})
    indent(root)
    return _NOT_XML.sub("", f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n')


FORMAT = Format("opml", "OPML subscriptions", recognise=recognise, prepare=prepare, export=export, suffixes=(".opml",))
