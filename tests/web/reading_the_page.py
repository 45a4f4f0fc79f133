"""Questions that several tests put to an open explorer."""


def listed(page):
    """The ids of all the papers that pass the filters, including those behind "Show more"."""
    return page.evaluate(
        'import("kg/filters/selection.js").then((m) => m.selection().papers.map((p) => p.id))'
    )


def on_map(page, question):
    """What a function of the map's `camera`, `scene` and `canvas` gives after the next frame."""
    return page.evaluate(
        f"""async () => {{
            await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
            return ({question})(await import("kg/map/stage.js"));
        }}"""
    )


def pixel(page, x, y):
    """Where a point of the map is in the window."""
    left, top = on_map(page, f"({{camera}}) => [camera.screenX({x}), camera.screenY({y})]")
    box = page.locator("#map").bounding_box()
    return box["x"] + left, box["y"] + top


def lit(page):
    return set(on_map(page, "({scene}) => [...(scene.lit ?? [])].map((paper) => paper.id)"))


def section(page, title):
    return page.locator(".section", has=page.locator("h3", has_text=title))
