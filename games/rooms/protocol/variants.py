"""Rules as clients see them, worded in the active language."""

from functools import lru_cache

from django.utils.translation import get_language, gettext, ngettext

from games import scoring
from games.scoring import RuleSet
from games.solver.solve import is_solvable
from games.web.answers import Json


def every() -> list[Json]:
    return [described(rules) for rules in scoring.RULE_SETS.values()]


def described(rules: RuleSet) -> Json:
    return _described(rules, get_language())


@lru_cache(maxsize=128)
def _described(rules: RuleSet, language: str) -> Json:
    return {
        "id": rules.id,
        "name": gettext(rules.name),
        "summary": gettext(rules.summary),
        "known_as": gettext(rules.known_as) if rules.known_as else "",
        **{key: getattr(rules, key) for key in ("dice", "rolls", "saved_rolls", "order")},
        "upper_bonus": rules.upper_bonus,
        "upper_target": rules.upper_target,
        "most_upper": rules.most_upper,
        "joker": rules.joker if rules.joker_bonus else "none",
        "joker_bonus": rules.joker_bonus,
        "bonus_rule": _bonus_rule(rules),
        "most_held": rules.dice - 1,
        "exact": is_solvable(rules),
        "house_rules": rules.house_rules,
        "differences": differences(rules),
        "boxes": [
            {
                "id": category,
                "label": gettext(box.label),
                "rule": gettext(box.rule),
                "upper": category in scoring.UPPER,
                "example": list(box.example),
                "needed": box.needed,
                "example_points": box.points(box.example),
                "payable": rules.payable(category),
            }
            for category, box in rules.boxes.items()
        ],
    }


def _bonus_rule(rules: RuleSet) -> str:
    """Empty for rules without bonuses."""
    joker = gettext("After a Yacht worth 50, each further Yacht adds %(joker)s.")
    sentences = [_upper_rule(rules), joker % {"joker": rules.joker_bonus} * bool(rules.joker_bonus)]
    return " ".join(filter(None, sentences))


def _upper_rule(rules: RuleSet) -> str:
    text = gettext("Reach %(target)s in Ones to Sixes for a bonus of %(bonus)s.")
    return (
        text % {"target": rules.upper_target, "bonus": rules.upper_bonus}
        if rules.upper_bonus
        else ""
    )


def differences(rules: RuleSet) -> list[str]:
    """The house rules, as sentences."""
    bonus = _upper_rule(rules) or gettext("There is no bonus for Ones to Sixes.")
    rolls = ngettext("A turn has %(count)s roll.", "A turn has %(count)s rolls.", rules.rolls)
    sentences = {
        "upper_bonus": bonus,
        "upper_target": bonus,
        "rolls": rolls % {"count": rules.rolls},
        "saved_rolls": gettext("Rolls that you do not use are saved for later.")
        if rules.saved_rolls
        else gettext("Rolls are not saved."),
        "order": gettext("In this game the boxes are filled in order."),
        "joker": gettext("A joker may go in any open box.")
        if rules.joker_bonus
        else gettext("There are no jokers, and a further Yacht earns nothing extra."),
    }
    return list(dict.fromkeys(sentences[key] for key in rules.changed))
