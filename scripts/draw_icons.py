"""Draw the extension's icons: a page whose attribute and value are marked, and its paused twin."""

from pathlib import Path

from PIL import Image, ImageDraw

ICONS = Path(__file__).parents[1] / "extension" / "icons"
GRID, SCALE = 16, 64
BLUE, AMBER, GREY, WHITE = "#1c5fb8", "#ffc233", "#6b7078", "#ffffff"
# Left, top, right and bottom, on whole pixels of the smallest icon.
ROWS = [
    ((3, 3, 7, 5), WHITE),
    ((8, 3, 13, 5), AMBER),
    ((3, 7, 6, 9), WHITE),
    ((7, 7, 13, 9), AMBER),
    ((3, 11, 8, 13), WHITE),
    ((9, 11, 12, 13), AMBER),
]
PAUSE = [((4, 4, 7, 12), WHITE), ((9, 4, 12, 12), WHITE)]


def draw(ground: str, bars: list[tuple[tuple[int, int, int, int], str]]) -> Image.Image:
    image = Image.new("RGBA", (GRID * SCALE, GRID * SCALE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, *image.size), 3.5 * SCALE, ground)
    for box, colour in bars:
        pen.rounded_rectangle([edge * SCALE for edge in box], 0.7 * SCALE, colour)
    return image


for name, image, sizes in [
    ("icon", draw(BLUE, ROWS), (16, 32, 48, 128)),
    ("paused", draw(GREY, PAUSE), (16, 32)),
]:
    for size in sizes:
        image.resize((size, size), Image.Resampling.BOX).save(ICONS / f"{name}-{size}.png")
