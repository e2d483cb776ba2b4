import json
import random
from array import array

import numpy as np
import pytest
from safetensors import safe_open

from wordclass.errors import ModelError
from wordclass.modelfile import model_bytes, parse_model, read_model, write_model
from wordclass.section import Section

HEADER = {"algorithm": "toy", "tags": ["名", "\ud800"]}
SECTIONS = {
    "tagger": Section({"n": 3}, {"rows": array("h", [1, -2, 3]), "none": b"", "z": bytes(64)}),
    "sentences": Section({}, {"a/b": b"hello"}),
    "bare": Section({"kind": "x"}, {}),
}
BYTES = model_bytes(HEADER, SECTIONS)


@pytest.fixture
def path(tmp_path):
    write_model(tmp_path / "toy.wcm", HEADER, SECTIONS)
    return tmp_path / "toy.wcm"


@pytest.mark.parametrize("verify", [True, False])
def test_a_model_comes_back_whole_and_aligned(path, verify):
    header, sections = read_model(path, verify)
    assert header == HEADER
    assert sections["tagger"].array("rows", "h").tolist() == [1, -2, 3]
    assert model_bytes(header, sections) == path.read_bytes() == BYTES
    for view in (sections["tagger"].arrays["z"], sections["sentences"].arrays["a/b"]):
        assert np.frombuffer(view, np.uint8).ctypes.data % 64 == 0


def test_safetensors_opens_it(path):
    with safe_open(path, "numpy") as file:
        assert file.get_tensor("tagger/rows").view(np.int16).tolist() == [1, -2, 3]
        assert json.loads(file.metadata()["header"]) == HEADER


def test_a_loaded_model_outlives_its_file(path):
    _, sections = read_model(path, verify=True)
    path.write_bytes(b"")
    assert bytes(sections["sentences"].arrays["a/b"]) == b"hello"


def test_a_compressed_model_loads(tmp_path):
    write_model(tmp_path / "toy.wcm.gz", HEADER, SECTIONS)
    assert model_bytes(*read_model(tmp_path / "toy.wcm.gz")) == BYTES


@pytest.mark.parametrize("verify", [True, False])
def test_every_truncation_is_refused(path, verify):
    for length in range(len(BYTES)):
        path.unlink()
        path.write_bytes(BYTES[:length])
        with pytest.raises(ModelError, match=r"toy.wcm is (not a wordclass|damaged: it is trunc)"):
            read_model(path, verify)


def test_every_changed_byte_is_noticed():
    generator = random.Random(0)
    for place in range(len(BYTES)):
        changed = bytearray(BYTES)
        changed[place] ^= generator.randrange(1, 256)
        with pytest.raises(ModelError, match="toy"):
            parse_model(bytes(changed), "toy")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\x80\x04 a pickle" * 20, "not a wordclass model"),
        (BYTES + b"\0", "goes on after"),
        (BYTES.replace(b'"version":"2"', b'"version":"7"'), "uses model format 7"),
        ((1 << 40).to_bytes(8, "little") + BYTES[8:], "the limit is 16,777,216"),
        (BYTES.replace(b"[0,5]", b"[0,4]"), "header cannot be read"),
    ],
    ids=["foreign", "longer", "version", "limit", "gap"],
)
def test_faults_are_named_even_without_the_checksum(data, message):
    with pytest.raises(ModelError, match=message):
        parse_model(data, "toy", verify=False)


@pytest.mark.parametrize("verify", [True, False])
def test_a_missing_model_is_a_model_error(tmp_path, verify):
    with pytest.raises(ModelError, match=r"cannot read .*absent"):
        read_model(tmp_path / "absent", verify)
