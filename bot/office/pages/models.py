"""Pictures of what the clerk has learned."""

from collections import Counter
from datetime import datetime
from functools import partial

from sanic import HTTPResponse

from bot.catalog.model import CATEGORY
from bot.catalog.wish import Wish
from bot.consult.consultation import Consultation
from bot.consult.limits import remaining
from bot.consult.outlook import Outlook
from bot.errors import ShopError
from bot.learning.rules import EXAMPLE, Rule
from bot.office import jobs, shop_file
from bot.office.sections import Section
from bot.office.visit import Visit
from bot.personas.classifier import live_classifier
from bot.personas.lines import line_named
from bot.personas.styles import load_personas
from bot.store import artefacts

DEPTHS = {"1": "One question", "2": "Two questions", "3": "Three questions"}
_HELD = partial(jobs.held_since, name="scorers")

section = Section("models", "Models", role="owner", group="Shop", order=30)


@section.get()
def trees(visit: Visit) -> HTTPResponse:
    from bot.consult.tree import grow

    catalogue, personas = visit.shop.catalogue(), load_personas(visit.shop)
    sizes = Counter(product.category for product in catalogue.products)
    largest = max(sizes, key=sizes.__getitem__, default="")
    category = asked if (asked := visit.arg("category")) in {*sizes, "*"} else largest
    depth = asked if (asked := visit.arg("depth")) in DEPTHS else "2"
    style, start, tree = personas.style(visit.arg("persona")), Consultation(), None
    if category in sizes:
        start = start.told(catalogue, [Wish(CATEGORY.key, any_of=(category,), firm=True)])
    if sizes:
        lead = f"{category if category in sizes else 'The whole shop'} ({remaining(catalogue, start):,})"
        tree = grow(catalogue, start, Outlook(style), lead, int(depth))
    return visit.page(
        "model_trees.html",
        tree=tree,
        personas={each.name: each.name.capitalize() for each in (personas.default, *personas.styles.values())},
        categories={"*": "The whole shop", **{name: name for name in sorted(sizes)}},
        depths=DEPTHS,
        chosen={"persona": style.name, "category": category, "depth": depth},
    )


@section.get("/personas")
def weights(visit: Visit) -> HTTPResponse:
    from bot.personas.fitting import MIN_ANSWERS

    personas = load_personas(visit.shop)
    classifier = live_classifier(visit.shop, personas)
    lines = [
        (line_named(personas.lines, name).label, weight, by_persona.tolist())
        for (name, weight), by_persona in zip(classifier.line_weights.items(), classifier.weights, strict=True)
    ]
    return visit.page(
        "model_personas.html",
        classifier=classifier,
        lines=sorted(lines, key=lambda line: -line[1]),
        needed=MIN_ANSWERS,
    )


@section.get("/segments")
def segments(visit: Visit) -> HTTPResponse:
    from bot.learning.report import overview

    return visit.page("model_segments.html", learned=overview(visit.shop), example=EXAMPLE)


@section.post("/rules", again=segments)
def change_rules(visit: Visit) -> HTTPResponse:
    """Puts a rule in the owner's own list or the disabled one, or takes it out."""
    settings, revision = shop_file.opened(visit.shop)
    name = "disabled" if visit.field("list") == "disabled" else "rules"
    rule = _parsed(visit.field("rule"))
    others = [
        each for each in getattr(settings.learning, name) if Rule.parse(each).conditions != rule.conditions
    ]
    shop_file.change(
        visit.shop, {("learning", name): others + [str(rule)] * (not visit.field("out"))}, revision
    )
    return visit.done("The rules are saved.", f"{section.url}/segments")


@section.get("/scorers", held=_HELD)
def scorers(visit: Visit) -> HTTPResponse:
    job, scores = jobs.job_named(visit.shop, "scorers"), None
    if job and job.result and job.result["is_demo"] == visit.shop.catalogue().is_demo:
        scores = job.result | {"at": datetime.fromisoformat(job.result["at"])}
    return visit.page("model_scorers.html", scores=scores, job=job)


@section.post("/scorers", held=_HELD)
def evaluate(visit: Visit) -> HTTPResponse:
    jobs.start(visit.shop, "scorers", "evaluate")
    return visit.done(url=f"{section.url}/scorers")


@section.get("/versions")
def versions(visit: Visit) -> HTTPResponse:
    live = artefacts.live_ids(visit.shop).values()
    return visit.page("model_versions.html", versions=artefacts.versions(visit.shop), live=live)


@section.post("/versions", again=versions)
def change_version(visit: Visit) -> HTTPResponse:
    if visit.field("resume"):
        artefacts.resume(visit.shop, visit.field("model"))
    else:
        artefacts.roll_back(visit.shop, visit.field("model"))
    return visit.done("Done.", f"{section.url}/versions")


def _parsed(sentence: str) -> Rule:
    try:
        return Rule.parse(sentence)
    except ValueError as error:
        raise ShopError(f"That is not a rule: {error}.") from None
