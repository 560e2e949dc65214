"""The words, such as "Related posts", that announce a part of a page that is no part of its article."""

import re

from polite_checker.model.backlinks import Region

LONGEST_LABEL = 120

# Each must match the whole of a heading, or of the words that lead a line of links. The first wins.
_LABELS = {
    Region.FURTHER_READING: (
        r"see also|(?:related|recommended|suggested|more|other) (?:reading|links?)",
        r"discussion|responses|sponsors",
    ),
    Region.COMMENTS: (
        r"(?:\d+ |one |no |reader |user )?(?:comments?|responses|replies)(?: \(?\d+\)?)?",
        r"(?:\d+|one) (?:thoughts?|responses?|comments?) (?:on|to) .*",
        r"leave a (?:reply|comment)|join the (?:discussion|conversation)",
        r"(?:\d+ )?(?:kommentare|commentaires|comentarios)|评论|コメント|комментарии",
    ),
    Region.RELATED: (
        r"(?:related|recommended|similar|popular|recent|latest|suggested|more|other)"
        r" (?:posts?|articles?|stor(?:y|ies)|content|coverage|news|reads?)",
        r"related|recommended(?: for you)?|you (?:may|might) (?:also )?(?:like|enjoy|be interested in)",
        r"read (?:next|also|more)|(?:also|must) read|see more|don.t miss|up next",
        r"more (?:from|like) .*|ähnliche (?:artikel|beiträge)|lesen sie auch|mehr zum thema",
        r"(?:[àa] )?lire aussi|articles similaires|artículos relacionados|te puede interesar",
        r"lee también|leia também|leggi anche|相关(?:文章|阅读)|関連記事|читайте также",
    ),
    Region.ADVERT: (
        r"ads?|advert(?:isements?)?|sponsor(?:ed)?(?: (?:links?|content|by))?|promoted(?: \w+)?",
        r"anzeige|werbung|publicité|publicidad|广告|広告|реклама",
    ),
}
_PATTERNS = {region: re.compile("|".join(labels)) for region, labels in _LABELS.items()}


def labelled(text: str) -> Region | None:
    if not text or len(text) > LONGEST_LABEL:
        return None
    words = " ".join(text.casefold().split()).strip(" :：.…!-–—>»→[]#¶")
    return next((region for region, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
