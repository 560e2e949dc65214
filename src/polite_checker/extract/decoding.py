"""Bytes to text."""


def decoded(data: bytes) -> str:
    from turbohtml.detect import detect

    return data.decode(detect(data).codec or "utf-8", "replace").removeprefix("\ufeff")
