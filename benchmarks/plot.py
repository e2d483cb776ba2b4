"""Speed against accuracy, as a picture."""

from benchmarks.runs import RUNS

OURS, THEIRS = "#0b6bcb", "#6b7280"
# Each panel's title, its measure of accuracy, wordclass's runs and the peers'.
PANELS = [
    (
        "English, pre-tokenized",
        "UPOS accuracy on EWT (%)",
        ["en-words", "en-treebank", "hmm-upos"],
        ["rustling", "rustling-hmm-upos", "crfsuite"],
    ),
    (
        "Chinese, raw text",
        "Word + tag F1 on People's Daily (%)",
        ["zh-raw", "zh-treebank"],
        ["rjieba-tag", "jieba-posseg"],
    ),
]


def draw(results, path):
    import matplotlib
    from matplotlib.figure import Figure

    style = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "wordclass"}
    with matplotlib.rc_context(style):
        figure = Figure(figsize=(9.5, 3.8), layout="constrained")
        for axes, panel in zip(figure.subplots(1, len(PANELS)), PANELS, strict=True):
            _draw_panel(axes, results, *panel)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _draw_panel(axes, results, title, accuracy, ours, theirs):
    for name in filter(results.rounds.__contains__, ours + theirs):
        point = results.rate(name), 100 * results.accuracy(name)
        colour = OURS if name in ours else THEIRS
        axes.plot(*point, "o", color=colour)
        # The bundled model comes first, and has the treebank's model just under it.
        axes.annotate(
            RUNS[name].title.replace("`", ""),
            point,
            (0, 7 if name == ours[0] else -13),
            textcoords="offset points",
            ha="center",
            color=colour,
        )
    axes.set_title(title, loc="left", fontweight="bold")
    axes.set(xscale="log", xlabel="Words a second on one core (log scale)", ylabel=accuracy)
    axes.margins(0.3, 0.15)
    axes.xaxis.set_major_formatter(lambda x, _: f"{x / 1e6:g}M" if x >= 1e6 else f"{x / 1e3:g}k")
    axes.tick_params(which="minor", labelbottom=False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e5e7eb")
