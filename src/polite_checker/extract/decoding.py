"""Bytes to text."""

_BYTE_ORDER_MARKS = (b"\xff\xfe", b"\xfe\xff")


def decoded(data: bytes) -> str:
    from turbohtml.detect import detect

    codec = detect(data).codec or "utf-8"
    if codec != "utf-8" and _is_damaged_utf8(data):
        codec = "utf-8"
    return data.decode(codec, "replace").removeprefix("\ufeff")


def is_utf16(data: bytes) -> bool:
    return data.startswith(_BYTE_ORDER_MARKS)


def _is_damaged_utf8(data: bytes) -> bool:
    """A stray byte, pasted in from elsewhere, must not garble every accent in the file."""
    if data.isascii() or is_utf16(data):
        return False
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    return 0 < stray * 2 <= len(text) - len(text.encode("ascii", "ignore"))
