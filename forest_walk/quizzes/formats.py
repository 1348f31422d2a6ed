"""Moodle's XML, and the QTI 1.2 package that Canvas imports."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable
from decimal import Decimal
from xml.etree.ElementTree import Element, tostring

from forest_walk.quizzes.bank import Item, slips_listed

Pools = dict[str, list[Item]]

TITLE = "Random forests"
_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_QUESTIONS, _SETTINGS = "forests/forests.xml", "forests/assessment_meta.xml"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def _node(tag: str, content: str | Iterable[Element] = (), /, **attributes: str) -> Element:
    element = Element(tag, {name.rstrip("_"): value for name, value in attributes.items()})
    if isinstance(content, str):
        element.text = _NOT_IN_XML.sub("", content)
    else:
        element.extend(content)
    return element


def _written(root: Element) -> bytes:
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written


def moodle(pools: Pools) -> bytes:
    """A category for each pool, from which a quiz can draw a random question."""
    questions = []
    for title, items in pools.items():
        category = _node("category", [_node("text", f"$course$/top/{TITLE}/{title}")])
        questions.append(_node("question", [category], type="category"))
        questions += [_moodle_question(f"{title} {n}", item) for n, item in enumerate(items, 1)]
    return _written(_node("quiz", questions))


def _moodle_question(name: str, item: Item) -> Element:
    def html(tag: str, text: str) -> Element:
        return _node(tag, [_node("text", text)], format="html")

    parts = [_node("name", [_node("text", name)]), html("questiontext", item.text)]
    parts += [html("generalfeedback", item.solution), _node("defaultgrade", "1")]
    if item.tolerance is None:
        parts += [
            _node("single", "true"),
            _node("shuffleanswers", "true"),
            _node("answernumbering", "none"),
        ]
    for answer in item.answers:
        within = [_node("tolerance", item.tolerance)] if item.tolerance else []
        parts.append(
            _node(
                "answer",
                [_node("text", answer.value), html("feedback", answer.feedback), *within],
                fraction="100" if answer.is_right else "0",
                format="moodle_auto_format" if within else "html",
            )
        )
    return _node("question", parts, type="numerical" if item.tolerance else "multichoice")


def qti(pools: Pools) -> bytes:
    """One quiz, with a group for each pool, of which each student gets one question."""
    groups = []
    for number, (title, items) in enumerate(pools.items(), 1):
        points = _node("selection_extension", [_node("points_per_item", "1")])
        choosing = _node(
            "selection_ordering", [_node("selection", [_node("selection_number", "1"), points])]
        )
        made = [
            _qti_item(f"q{number}_{n}", f"{title} {n}", item) for n, item in enumerate(items, 1)
        ]
        groups.append(_node("section", [choosing, *made], ident=f"pool{number}", title=title))
    quiz = _node(
        "assessment", [_node("section", groups, ident="root_section")], ident="forests", title=TITLE
    )
    # Canvas's own packages keep a quiz's settings in a second file, and some readers expect it.
    settings = _node(
        "quiz",
        [
            _node("title", TITLE),
            _node("description"),
            _node("shuffle_answers", "true"),
            _node("points_possible", str(len(pools))),
        ],
        identifier="forests",
        xmlns=_CANVAS,
    )
    resources = [
        _node(
            "resource",
            [_node("file", href=_QUESTIONS), _node("dependency", identifierref="settings")],
            identifier="forests",
            type="imsqti_xmlv1p2",
        ),
        _node(
            "resource",
            [_node("file", href=_SETTINGS)],
            identifier="settings",
            type="associatedcontent/imscc_xmlv1p1/learning-application-resource",
            href=_SETTINGS,
        ),
    ]
    manifest = _node(
        "manifest",
        [_node("organizations"), _node("resources", resources)],
        identifier="forest_walk",
        xmlns=_PACKAGE,
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as package:
        for name, root in (
            ("imsmanifest.xml", manifest),
            (_SETTINGS, settings),
            (_QUESTIONS, _node("questestinterop", [quiz], xmlns=_QTI)),
        ):
            package.writestr(zipfile.ZipInfo(name), _written(root), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _material(html: str) -> Element:
    return _node("material", [_node("mattext", html, texttype="text/html")])


def _when(test: Element, feedback: str | None = None) -> Element:
    """Shows that feedback and reads on, or with none gives full marks and stops."""
    outcome = _node("setvar", "100", action="Set", varname="SCORE")
    if feedback:
        outcome = _node("displayfeedback", feedbacktype="Response", linkrefid=feedback)
    return _node(
        "respcondition",
        [_node("conditionvar", [test]), outcome],
        continue_="Yes" if feedback else "No",
    )


def _is(tag: str, value: object) -> Element:
    return _node(tag, str(value), respident="response1")


def _qti_item(ident: str, title: str, item: Item) -> Element:
    told: dict[str, str] = {"general_fb": item.solution}
    rules, one = (
        [_when(_node("other"), "general_fb")],
        {"ident": "response1", "rcardinality": "Single"},
    )
    if item.tolerance:
        right, margin = Decimal(item.answers[0].value), Decimal(item.tolerance)
        near = _node("and", [_is("vargte", right - margin), _is("varlte", right + margin)])
        rules += [
            _when(_node("or", [_is("varequal", right), near])),
            _when(_node("other"), "general_incorrect_fb"),
        ]
        told["general_incorrect_fb"] = slips_listed(item)
        box = _node("render_fib", [_node("response_label", ident="answer1")], fibtype="Decimal")
        response = _node("response_str", [box], **one)
    else:
        answers = {f"{ident}_{n}": answer for n, answer in enumerate(item.answers, 1)}
        told |= {f"{key}_fb": answer.feedback for key, answer in answers.items()}
        rules += [_when(_is("varequal", key), f"{key}_fb") for key in answers]
        rules += [_when(_is("varequal", key)) for key, answer in answers.items() if answer.is_right]
        labels = [
            _node("response_label", [_material(a.value)], ident=key) for key, a in answers.items()
        ]
        response = _node("response_lid", [_node("render_choice", labels)], **one)
    kind = "numerical_question" if item.tolerance else "multiple_choice_question"
    fields = [
        _node("qtimetadatafield", [_node("fieldlabel", label), _node("fieldentry", entry)])
        for label, entry in (("question_type", kind), ("points_possible", "1"))
    ]
    score = _node("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    parts = [
        _node("itemmetadata", [_node("qtimetadata", fields)]),
        _node("presentation", [_material(item.text), response]),
        _node("resprocessing", [_node("outcomes", [score]), *rules]),
        *(
            _node("itemfeedback", [_node("flow_mat", [_material(html)])], ident=key)
            for key, html in told.items()
        ),
    ]
    return _node("item", parts, ident=ident, title=title)


# What writes each, and how its file's name ends.
FORMATS: dict[str, tuple[Callable[[Pools], bytes], str]] = {
    "moodle": (moodle, ".xml"),
    "qti": (qti, ".zip"),
}
