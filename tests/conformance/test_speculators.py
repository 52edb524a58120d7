"""`export --format speculators`, loaded by the speculators library."""

import pytest
from drafters import DRAFTERS
from exports import expected_values, export

CLASSES = {
    "dflash": "DFlashDraftModel",
    "dflash2": "DFlash2DraftModel",
    "dspark": "DSparkDraftModel",
    "eagle3": "Eagle3DraftModel",
}

# The library has no Domino, and knows an EAGLE-3 layer only as `layers.0`.
LOADABLE = [each for each in DRAFTERS if each.kind in CLASSES and "midlayer.hidden_norm.weight" not in each.shapes]


@pytest.mark.parametrize("drafter", LOADABLE, ids=str)
def test_library_loads_our_export(drafter, tmp_path, target, probe):
    export(drafter, tmp_path, target, "--format", "speculators")
    seen = probe("speculators").call("load", folder=tmp_path)

    expected = expected_values(drafter) | {"class": CLASSES[drafter.kind], "draft_vocab_size": drafter.draft_vocab_size}
    if drafter.kind == "eagle3":
        expected["norm_before_residual"] = drafter.settings["norm_before_residual"]
    else:
        expected["sample_from_anchor"] = drafter.settings.get("sample_from_anchor", False)
    assert {key: seen[key] for key in expected} == expected

    # The library takes these from the target, over the drafter's own unless its head is a smaller one.
    borrowed = {"embed_tokens.weight", "verifier_lm_head.weight", "verifier_norm.weight"}
    if "d2t" not in drafter.shapes:
        borrowed.add("lm_head.weight")
    assert set(seen["dropped"]) <= borrowed
    assert set(seen["not_stored"]) <= borrowed
