def make(config, recipe, stored):
    yield "report.html", b""
