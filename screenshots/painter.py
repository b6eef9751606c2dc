"""Paints a terminal screen as a picture, cell by cell, so that Chinese lines up and borders join."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from textual.strip import Strip

CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN, STROKE = 14, 30, 22, 20, 2
FONT_PACKAGES = "fonts-dejavu-core and fonts-noto-cjk"

# Blocks as (left, top, right, bottom) parts of a cell. Fonts leave gaps between them.
BLOCKS = (
    {block: (0, 1 - (eighths + 1) / 8, 1, 1) for eighths, block in enumerate("▁▂▃▄▅▆▇█")}
    | {block: (0, 0, (eighths + 1) / 8, 1) for eighths, block in enumerate("▏▎▍▌▋▊▉")}
    | {"▕": (7 / 8, 0, 1, 1), "▐": (0.5, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▔": (0, 0, 1, 1 / 8)}
)
CORNERS = {"╭": (1, 1), "╮": (-1, 1), "╰": (1, -1), "╯": (-1, -1)}


def paint(strips: Sequence[Strip]) -> Image.Image:
    """The picture of a screen."""
    size = (strips[0].cell_length * CELL_WIDTH + 2 * MARGIN, len(strips) * CELL_HEIGHT + 2 * MARGIN)
    cells = list(_cells(strips))
    image = Image.new("RGB", size, _colours(cells[0][3])[1])
    pen = ImageDraw.Draw(image)
    for x, y, character, style in cells:
        pen.rectangle((x, y, x + cell_len(character) * CELL_WIDTH - 1, y + CELL_HEIGHT - 1), _colours(style)[1])
    for x, y, character, style in cells:
        _glyph(image, pen, x, y, character, style)
    return image


def save_picture(image: Image.Image, path: Path) -> None:
    """Write a PNG of 256 colours."""
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def save_animation(frames: Sequence[tuple[Image.Image, int]], path: Path) -> None:
    """Write a looping GIF of pictures, each with its milliseconds. They share a palette, so only changes are stored."""
    width, height = frames[0][0].size
    sheet = Image.new("RGB", (width, height * len(frames)))
    for index, (image, _) in enumerate(frames):
        sheet.paste(image, (0, height * index))
    sheet = sheet.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    first, *rest = (sheet.crop((0, top, width, top + height)) for top in range(0, sheet.height, height))
    first.save(path, save_all=True, append_images=rest, duration=[each for _, each in frames], loop=0, optimize=True)


def _cells(strips: Sequence[Strip]) -> Iterator[tuple[int, int, str, Style]]:
    for row, strip in enumerate(strips):
        column = 0
        for segment in strip:
            for character in filter(cell_len, segment.text):
                yield MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT, character, segment.style or Style()
                column += cell_len(character)


def _colours(style: Style) -> tuple[str, str]:
    ink = style.color.get_truecolor().hex if style.color else "#d8dbe5"
    paper = style.bgcolor.get_truecolor(foreground=False).hex if style.bgcolor else "#15171e"
    return (paper, ink) if style.reverse else (ink, paper)


def _glyph(image: Image.Image, pen: ImageDraw.ImageDraw, x: int, y: int, character: str, style: Style) -> None:
    ink, width = _colours(style)[0], cell_len(character) * CELL_WIDTH
    if character in BLOCKS:
        left, top, right, bottom = BLOCKS[character]
        box = (x + left * width, y + top * CELL_HEIGHT, x + right * width - 1, y + bottom * CELL_HEIGHT - 1)
        pen.rectangle(box, ink)
    elif character in "─│╭╮╰╯":
        image.paste(ink, (x, y), _border(character))
    else:
        name = "NotoSansCJK-Regular.ttc" if width > CELL_WIDTH else f"DejaVuSansMono{'-Bold' if style.bold else ''}.ttf"
        pen.text((x + width / 2, y + BASELINE), character, ink, _font(name), anchor="ms")
    if style.underline:
        pen.line((x, y + BASELINE + 4, x + width, y + BASELINE + 4), ink)
    if style.strike:
        pen.line((x, y + CELL_HEIGHT / 2, x + width, y + CELL_HEIGHT / 2), ink)


@cache
def _border(character: str) -> Image.Image:
    """A border piece as a mask, drawn large and reduced to smooth its curve."""
    scale = 4
    width, height, half, far = CELL_WIDTH * scale, CELL_HEIGHT * scale, STROKE * scale // 2, 400
    mask = Image.new("L", (width, height))
    pen, x, y = ImageDraw.Draw(mask), width // 2, height // 2
    if character in CORNERS:
        across, down = CORNERS[character]
        (left, right), (top, bottom) = sorted((x, x + across * far)), sorted((y, y + down * far))
        box = (left - half, top - half, right + half - 1, bottom + half - 1)
        pen.rounded_rectangle(box, x + half, outline=255, width=2 * half)
    else:
        pen.rectangle(
            (0, y - half, width, y + half - 1) if character == "─" else (x - half, 0, x + half - 1, height), 255
        )
    return mask.reduce(scale)


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    try:
        # The third face of the CJK collection is Simplified Chinese.
        return ImageFont.truetype(name, 25, index=2) if name.endswith(".ttc") else ImageFont.truetype(name, 23)
    except OSError:
        raise SystemExit(f"The font {name} is missing. On Debian, install {FONT_PACKAGES}.") from None
