"""The inks and settings of every figure."""

INK, GREY = "#1a1a1a", "#555555"
STYLE = {
    "text.parse_math": False,  # a $ in a user's title is a dollar
    "svg.hashsalt": "cardodds",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e2e2e2",
    "legend.frameon": False,
}
