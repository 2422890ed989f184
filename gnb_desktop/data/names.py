"""What a column's name suggests about it."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|#")

_CLASS = {"class", "label", "labels", "target", "klasse", "classe", "clase"}
_OUTCOME = {
    *("outcome", "diagnosis", "species", "survived", "churn", "exited", "play", "spam", "sentiment"),
    *("decision", "disease", "variety", "purchased", "buys", "attrition", "fraud", "approved", "passed"),
}
_MAYBE_CLASS = {"y", "category", "result", "type", "status", "quality", "group", "response", "default"}
_IDENTIFIER = {"id", "uuid", "guid", "identifier", "rownames", "rowid", "docid", "userid"}
_COUNTER = {
    *("#", "no", "nr", "num", "number", "index", "idx", "row", "rid", "obs", "case", "example", "instance"),
    *("sample", "day", "doc", "document", "record", "serial", "unnamed", "tid", "patient", "student"),
}
_TEXT = {
    *("text", "message", "review", "comment", "sentence", "tweet", "body", "subject", "content", "words"),
    *("document", "sms", "headline", "description"),
}
_PROPER_NAME = {"name", "names", "surname", "firstname", "lastname", "username"}
_USUAL = {*_CLASS, "id", "text", "message", "name", "category", "outcome", "play", "species", "diagnosis"}


def words_of(name: str) -> list[str]:
    """`PassengerId` and `passenger_id` both give passenger, id."""
    return [word.casefold() for word in _WORD.findall(name)]


def class_likeness(name: str) -> int:
    """From 0 for a name that says nothing to 10 for one that says "class" outright."""
    words = words_of(name)
    if len(words) == 1:
        return 10 if words[0] in _CLASS else 9 if words[0] in _OUTCOME else 2 * (words[0] in _MAYBE_CLASS)
    if set(words) & (_CLASS | _OUTCOME):
        return 4
    return int(bool(set(words) & _MAYBE_CLASS))


def names_identifier(name: str) -> bool:
    words = words_of(name)
    return bool(words) and (words[0] in _IDENTIFIER or words[-1] in _IDENTIFIER)


def names_counter(name: str) -> bool:
    words = words_of(name)
    return bool(words) and words[-1] in _COUNTER


def names_date(name: str) -> bool:
    return bool(set(words_of(name)) & {"date", "datum", "timestamp", "datetime"})


def names_text(name: str) -> bool:
    return bool(set(words_of(name)) & _TEXT)


def names_people(name: str) -> bool:
    words = words_of(name)
    return bool(words) and words[-1] in _PROPER_NAME


def is_usual_name(text: str) -> bool:
    """Whether a cell is far likelier to be a column's name than a value."""
    return text.casefold() in _USUAL
