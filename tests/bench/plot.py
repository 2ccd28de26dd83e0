"""Draws lines on two logarithmic axes, as SVG."""

import math

LEFT, RIGHT, TOP, BOTTOM = 70, 600, 20, 310
COLOURS = ("#b3541e", "#1f6fb2")


def decades(values: list[float]) -> range:
    return range(math.floor(math.log10(min(values))), math.ceil(math.log10(max(values))) + 1)


def log_log_plot(series: dict[str, dict[int, float]], x_title: str, y_title: str) -> str:
    across = decades([x for points in series.values() for x in points])
    up = decades([y for points in series.values() for y in points.values()])

    def x_of(value: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(value) - across[0]) / (len(across) - 1))

    def y_of(value: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (math.log10(value) - up[0]) / (len(up) - 1))

    def label(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {more}>{text}</text>'

    parts = ['<rect width="640" height="360" fill="white"/>', label((LEFT + RIGHT) / 2, 350, x_title)]
    parts.append(label(-(TOP + BOTTOM) / 2, 18, y_title, more='transform="rotate(-90)"'))
    parts += [label(x_of(10**power), BOTTOM + 18, f"{10**power:,}") for power in across]
    for power in up:
        y = y_of(10**power)
        parts += [
            f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>',
            label(LEFT - 8, y + 4, f"{10**power:g}", "end"),
        ]
    for (name, points), colour in zip(series.items(), COLOURS):
        places = [(x_of(x), y_of(y)) for x, y in points.items()]
        line = " ".join(f"{x},{y}" for x, y in places)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="4" fill="{colour}"/>' for x, y in places]
        parts.append(label(places[-1][0] - 10, places[-1][1] - 8, name, "end", f'fill="{colour}"'))
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360" style="font:13px sans-serif">'
    return "\n".join([opening, *parts, "</svg>\n"])
