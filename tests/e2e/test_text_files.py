"""The browser and the command line must make the same text of a file, or give the same reason."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Invalid
from web.site.tools import ROOT
from web.text_files import text_of

WESTERN = "name;hp\r\nÅsa “the Œ” – 5€;9\r\n"
READ = "file => textOf(file, 1e6).then(text => ({text}), error => ({refused: error.message}))"
# Bytes that Windows-1252 leaves out: a browser keeps their numbers, and Python replaces them.
UNASSIGNED = dict.fromkeys(b"\x81\x8d\x8f\x90\x9d", "\ufffd")


@pytest.fixture(scope="module")
def blank(browser):
    page = browser.new_page()
    source = (ROOT / "web/static/glue/text-files.js").read_text("utf-8")
    page.add_script_tag(content=source.replace("export ", ""))
    yield page
    page.close()


@pytest.fixture(scope="module")
def decoded(blank):
    def agreed(data):
        try:
            expected = {"text": text_of(data)}
        except Invalid as error:
            expected = {"refused": str(error)}
        found = blank.evaluate(f"bytes => ({READ})(new Blob([new Uint8Array(bytes)]))", list(data))
        assert {key: text.translate(UNASSIGNED) for key, text in found.items()} == {
            key: text.translate(UNASSIGNED) for key, text in expected.items()
        }
        return expected

    return agreed


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_a_mark(decoded, encoding, mark):
    text = WESTERN + "Ждан 熊 🐻;7"
    assert decoded((mark + text).encode(encoding)) == {"text": text}


def test_every_character_of_windows_1252_is_read(decoded):
    data = bytes(range(32, 256))
    assert decoded(data) == {"text": data.decode("cp1252", "replace")}


@pytest.mark.parametrize("text", ["Martí\u00a0»", "À€", "à€€", "õ€€€"])
def test_windows_text_that_only_resembles_utf8_is_not_taken_for_it(decoded, text):
    assert decoded(text.encode("cp1252")) == {"text": text}


@pytest.mark.parametrize(
    "data",
    [
        b"PK\x03\x04\x14\x00",
        b"\xd0\xcf\x11\xe0\xa1\xb1",
        b"%PDF-1.7",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        WESTERN.encode("utf-32"),
        WESTERN.encode("utf-16")[:-1],
        "a🐻".encode("utf-16")[:-2],
    ],
)
def test_what_is_not_text_is_refused_with_advice(decoded, data):
    assert "save a CSV" in decoded(data)["refused"]


def test_a_file_marked_as_utf8_is_never_read_as_windows_text(decoded):
    assert "marked as UTF-8" in decoded(b"\xef\xbb\xbf\xc5sa")["refused"]


@given(st.binary(max_size=40))
def test_any_bytes_are_read_or_refused_alike(decoded, data):
    assert list(decoded(data)) in (["text"], ["refused"])


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("new Blob(['x'.repeat(1e6 + 1)])", "at most 1 MB"),
        ("{size: 9, arrayBuffer: () => Promise.reject(new DOMException())}", "could not be read"),
    ],
)
def test_a_file_that_is_too_large_or_has_gone_is_refused_with_the_cause(blank, file, reason):
    assert reason in blank.evaluate(f"({READ})({file})")["refused"]
