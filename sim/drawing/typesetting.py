"""Type for figures that hold hundreds of numbers: the pixels that matplotlib gives, in far less time.

Matplotlib measures, shapes and rasterises each string anew, which is most of a heatmap's cost. Here
each is done once in a process. That reaches into its private methods, so other versions of it get
the plain classes, which the tests hold these against.
"""

import io
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg, get_hinting_flag
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import RenderMode
from matplotlib.text import Text
from PIL import Image
from PIL.PngImagePlugin import PngInfo

KNOWN_VERSION = mpl.__version_info__[:2] == (3, 11)
STEPS = 64  # FreeType places a glyph to this fraction of a pixel
_UPRIGHT = [[0x10000, 0], [0, 0x10000]]


class Glyph(NamedTuple):
    font: Any
    number: int
    x: float
    y: float


class Face:
    """One font at one size and resolution, with all that has been set in it."""

    def __init__(self, font: FontProperties, dpi: float) -> None:
        self._font, self._plain = font, RendererAgg(1, 1, dpi)
        self.measure = lru_cache(4096)(self._measure)
        self.shape = lru_cache(4096)(self._shape)
        self.layouts: dict[tuple[str, str, str], Any] = {}
        self.stamp = lru_cache(65536)(self._stamp)

    def _measure(self, text: str) -> tuple[float, float, float]:
        return self._plain.get_text_width_height_descent(text, self._font, ismath=False)

    def _shape(self, text: str) -> list[Glyph]:
        font = self._plain._prepare_font(self._font)
        items = font._layout(text, flags=get_hinting_flag())
        return [Glyph(item.ft_object, item.glyph_index, item.x, item.y) for item in items]

    def _stamp(self, font: Any, glyph: int, right: int, up: int) -> tuple[np.ndarray, int, int]:
        """A glyph's pixels when it is moved by some steps, and where their left and bottom edges lie."""
        font.set_size(self._font.get_size_in_points(), self._plain.dpi)
        font._set_transform(_UPRIGHT, [right, up])
        bitmap = font._render_glyph(glyph, get_hinting_flag(), RenderMode.NORMAL)
        pixels = bitmap.buffer
        return pixels, bitmap.left, bitmap.top - len(pixels)


_faces: dict[tuple[FontProperties, float], Face] = {}


def _face(font: FontProperties, dpi: float) -> Face:
    if face := _faces.get((font, dpi)):
        return face
    font = font.copy()  # the caller may change his
    return _faces.setdefault((font, dpi), Face(font, dpi))


class Renderer(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        if ismath:
            return super().get_text_width_height_descent(s, prop, ismath)
        return _face(prop, self.dpi).measure(s)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if angle or ismath:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        face, paste = _face(prop, self.dpi), self._renderer.draw_text_image
        x, above = float(x), float(self.height - y)
        for font, glyph, dx, dy in face.shape(s):
            column, right = divmod(round(STEPS * (x + dx)), STEPS)
            row, up = divmod(round(STEPS * (above + dy)), STEPS)
            pixels, left, bottom = face.stamp(font, glyph, right, up)
            paste(pixels, column + left, int(self.height) - row - bottom, 0, gc)


class Canvas(FigureCanvasAgg):
    def get_renderer(self) -> RendererAgg:
        renderer = super().get_renderer()
        if KNOWN_VERSION:
            renderer.__class__ = Renderer  # which adds no state, and spares a second buffer
        return renderer

    def png(self, metadata: dict[str, str]) -> bytes:
        """Without the unused alpha channel, the quickest compression gives a smaller file than `savefig`."""
        self.draw()
        notes, buffer = PngInfo(), io.BytesIO()
        for key, text in metadata.items():
            notes.add_text(key, text)
        image = Image.fromarray(np.asarray(self.buffer_rgba())).convert("RGB")
        image.save(buffer, "png", pnginfo=notes, dpi=(self.figure.dpi,) * 2, compress_level=1)
        return buffer.getvalue()


class _Label(Text):
    """Type that remembers how each string is laid out."""

    def _get_layout(self, renderer: RendererBase) -> Any:
        if not isinstance(renderer, Renderer) or self.get_rotation():
            return super()._get_layout(renderer)  # type: ignore[misc]
        layouts = _face(self.get_fontproperties(), renderer.dpi).layouts
        key = self.get_text(), self.get_horizontalalignment(), self.get_verticalalignment()
        if key not in layouts:
            layouts[key] = super()._get_layout(renderer)  # type: ignore[misc]
        return layouts[key]


def remember_ticks(axes: Axes) -> None:
    """Laying out a figure measures each tick's label many times over."""
    for tick in (*axes.xaxis.majorTicks, *axes.yaxis.majorTicks):
        tick.label1.__class__ = _Label


class Labels(Artist):
    """A text in the middle of each unit cell. One `Text` draws them all, since making one is dear."""

    zorder = Text.zorder

    def __init__(self, axes: Axes, texts: Sequence[Sequence[str]], dark: np.ndarray, size: float) -> None:
        super().__init__()
        self._texts, self._dark = texts, dark
        self._label = _Label(ha="center", va="center", size=size, transform=axes.transData, clip_on=False)
        self._label.set_figure(axes.figure)
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        for (row, column), dark in np.ndenumerate(self._dark):
            self._label.set_position((column + 0.5, row + 0.5))
            self._label.set_text(self._texts[row][column])
            self._label.set_color("white" if dark else "black")
            self._label.draw(renderer)
