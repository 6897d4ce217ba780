"""A report of a kernel that is compiled both ways and run on the emulator."""

RIGHT, END = "\ue014", "\ue010"

SOURCE = """\
#![no_std]
use cuda_device::{DisjointSlice, kernel, thread};

#[kernel]
pub fn scale(x: &[f32], mut y: DisjointSlice<f32>) {
    // </pre><img src=x>
    let i = thread::index_1d();
    if let Some(value) = x.get(i.get()).copied()
        && let Some(y) = y.get_mut(i)
    {
        *y = 3.0 * value + 1.0;
    }
}
"""

LAUNCH = {"kernel": "scale", "threads": 8, "args": {"x": {"random": 8}, "y": {"zeros": 8}}}
STAGES = {
    "mir": {"use": "frontend-mir", "with": {"source": "scale.rs"}},
    "ir": {"use": "ir-pliron", "from": "mir"},
    "llvm": {"use": "llvm-emit", "from": "ir"},
    "llc": {"use": "ptx-llc", "from": "llvm"},
    "nvvm": {"use": "ptx-nvvm", "from": "llvm", "with": {"fma_contraction": False}},
    "llc-cubin": {"use": "ptx-assemble", "from": "llc"},
    "nvvm-cubin": {"use": "ptx-assemble", "from": "nvvm"},
    "launch": {"use": "runtime-launch", "from": {"llc": "llc-cubin", "nvvm": "nvvm-cubin"}, "with": LAUNCH},
    "report": {"use": "compare", "from": "launch"},
}


def test_an_emulator_report_has_the_code_but_no_times(open_page, run):
    page = open_page(run({"settings": {"arch": "sm_90"}, "stages": STAGES}, {"scale.rs": SOURCE}))
    assert page.texts("#heading .notice")[0].startswith(
        "Nothing was timed: the kernels ran on the CPU emulator"
    )
    assert page.all(".point, .histogram, .mean") == []
    assert "µs" not in page.texts("main")[0]

    llc, nvvm = (it["code"][0] for it in page.report["rows"][0]["contestants"])
    texts = page.report["texts"]
    assert page.texts(".pane header b") == ["Rust", "llc", "nvvm"]
    rust, *ptx = page.texts(".pane pre")
    assert "// </pre><img src=x>" in rust
    assert ptx == [texts[llc["ptx"]], texts[nvvm["ptx"]]]
    assert len(set(page.each(".pane", "it.getBoundingClientRect().top"))) == 1
    assert page.lines("#resources")[1][:2] == ["registers", str(llc["registers"])]
    assert ["fma.rn.f32", "1", "\N{MINUS SIGN}1 0"] in page.lines("#ptx-opcodes")
    assert ["float", "1", "+1 2"] in page.lines("#ptx-classes")
    assert page.lines("#compile")[1][0] == "frontend-mir"

    page.click("[role=tab]", "SASS")
    assert page.texts(".pane pre") == [rust, texts[llc["sass"]], texts[nvvm["sass"]]]
    page.driver.switch_to.active_element.send_keys(RIGHT)
    assert page.texts("[aria-selected=true]") == ["PTX diff"]
    assert page.texts(".pane pre") == [rust, texts[nvvm["ptx_diff"]]]
    assert any("fma.rn.f32" in line for line in page.texts(".removed"))
    page.driver.switch_to.active_element.send_keys(END)
    assert any("FMUL" in line for line in page.texts(".added"))

    left = dict(page.each(".dag button", "[it.firstChild.textContent, it.offsetLeft]"))
    assert (
        left["mir"]
        < left["ir"]
        < left["llvm"]
        < left["llc"]
        == left["nvvm"]
        < left["llc-cubin"]
        < left["launch"]
    )
    assert len(page.all(".dag path")) == 8
    assert page.all(".bad") == []
