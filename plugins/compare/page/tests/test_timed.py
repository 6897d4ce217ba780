"""Reports of measurements that the tests make up."""

import json
import math
import re

import browser
import pytest

ENTER = "\ue007"
NAMES = ["</script><script>alert(1)</script>", "<!--<script>", "<img src=x onerror=alert(1)>", "__proto__"]
NAMES += ["constructor", "\"'`&amp;", "@STYLE@ @REPORT@ @SCRIPT@"]


def contestant(name, microseconds, noise=0.0005, verdict="ok", problems=()):
    samples = [microseconds * (1 + noise * math.sin(round_)) for round_ in range(30)]
    checks = [{"buffer": name, "elements": 9, "mismatches": 0, "max_error": 0.25, "max_ulp_error": 3}]
    time = {"samples_us": samples}
    return {"name": name, "verdict": verdict, "problems": problems, "checks": checks, "time": time}


def measurements(*contestants, gpu="Test GPU"):
    device = {"kind": "gpu", "name": gpu, "arch": "sm_90", "driver": "1.2"}
    header = {"format": "oxide-measurements", "version": 1}
    return json.dumps({**header, "kernels": ["k"], "device": device, "contestants": contestants})


def comparing(path, **config):
    launch = {"use": "file", "with": {"kind": "measurements", "path": path}}
    return {**config, "stages": {"launch": launch, "report": {"use": "compare", "from": "launch"}}}


@pytest.fixture(scope="module")
def sweep(run):
    base = contestant("base", 100, noise=0)
    wrong = contestant("b", 1, verdict="wrong", problems=["c[3] is 7, not 8"])
    files = {
        "add1.json": measurements(base, contestant("a", 50), contestant("b", 200, noise=0.2)),
        "add2.json": measurements(base, contestant("a", 100), contestant("b", 100, noise=0.1)),
        "mul1.json": measurements(base, contestant("a", 125), wrong),
        "mul2.json": measurements(base, contestant("a", 101), contestant("b", 80)),
    }
    return run(comparing("${op}${n}.json", matrix={"op": ["add", "mul"], "n": [1, 2]}), files)


# In pixels from the line at 1, as laid out.
GEOMETRY = """{
  const box = selector => it.querySelector(selector)?.getBoundingClientRect();
  const centre = rect => rect && rect.x + rect.width / 2;
  const one = centre(box('.unity'));
  const ends = rect => rect && [rect.left - one, rect.right - one];
  return {point: box('.point') && centre(box('.point')) - one, interval: ends(box('.interval')),
          band: ends(box('.band')), speed: it.getAttribute('class')};
}"""


def test_the_plot_puts_each_number_where_its_axis_says(open_page, sweep):
    page = open_page(sweep)
    tick = "[Number(it.textContent), it.getBoundingClientRect().x + it.getBoundingClientRect().width / 2]"
    ticks = dict(page.each("#ratios thead tr:last-child .track:first-child text", tick))
    unit = (ticks[2] - ticks[1]) / math.log(2)
    assert unit > 100

    def at(*ratios):
        return pytest.approx([unit * math.log(ratio) for ratio in ratios], abs=0.75)

    assert [x - ticks[1] for x in ticks.values()] == at(*ticks)
    expected = [it for row in page.report["rows"] for it in row["contestants"][1:]]
    drawn = page.each("#ratios tbody .track > svg", GEOMETRY)
    speeds = ["faster", "slower", "same", "unclear", "slower", "", "slower", "faster"]
    assert [it["speed"] for it in drawn] == speeds
    for marks, result in zip(drawn, expected, strict=True):
        assert marks["band"] == at(0.995, 1.005)
        if result["verdict"] == "wrong":
            assert (marks["point"], marks["interval"]) == (None, None)
        else:
            assert [marks["point"]] == at(result["ratio"])
            assert marks["interval"] == at(result["ratio_low"], result["ratio_high"])


def test_the_heading_and_the_table_give_the_results_and_mark_a_wrong_one(open_page, sweep):
    page = open_page(sweep)
    assert page.texts("h1") == ["a and b against base"]
    assert "4 cases · Test GPU (sm_90), driver 1.2" in page.texts("#heading p")
    assert page.texts("#summary .mean")[0] == f"{(0.5 * 1.25 * 1.01) ** 0.25:.3f}×"  # noqa: RUF001
    assert "1 result wrong or failed" in page.texts("#heading .notice")[0]
    assert page.texts("#ratios tbody .number")[4:6] == ["1.250", "✕ wrong"]
    _, _, passed, wrong, problem = page.lines("#results tbody:nth-of-type(3)")
    assert passed[:4] + passed[5:7] + passed[8:9] == [
        "a",
        "ok",
        "125.00 µs",
        "1.250",
        "slower",
        "2.5e-1",
        "3",
    ]
    assert wrong[:2] == ["b", "✕ wrong"]
    assert not re.search(r"\d", "".join(wrong[2:6]))
    assert problem == ["c[3] is 7, not 8"]


def test_filters_the_scale_and_the_keyboard_choose_what_is_shown(open_page, sweep):
    page = open_page(sweep)
    page.click("[aria-label=op] option", "mul")
    assert page.texts("#ratios tbody .number") == ["1.250", "✕ wrong", "1.010", "0.800"]
    assert page.texts("#means .number") == [f"{math.sqrt(1.25 * 1.01):.3f}", "0.800"]
    assert len(page.all("#results tbody")) == 2
    assert page.texts("#case .problem") == ["c[3] is 7, not 8"]

    page.click("[aria-label=scale] option", "±2%")
    assert (len(page.all("#ratios tbody .beyond")), len(page.all("#ratios tbody .point"))) == (2, 1)

    page.all("#ratios tbody button")[1].send_keys(ENTER)
    assert page.texts("#distributions td.number") == ["100.00 µs", "101.00 µs", "80.00 µs"]
    assert sum(int(text.split()[0]) for text in page.texts("#distributions .histogram")) == 3 * 30
    base, a, b = page.each("#distributions .median", "it.getBoundingClientRect().x")
    assert (a - base) / (base - b) == pytest.approx(1 / 20, abs=0.002)


def test_the_variants_of_a_stage_fold_into_one_box(open_page, sweep):
    page = open_page(sweep)
    assert page.texts(".dag .folded b") == ["launch"]
    page.click(".dag b", "launch")
    assert page.texts("#variants tbody th") == ["op=add, n=1", "op=add, n=2", "op=mul, n=1", "op=mul, n=2"]
    assert json.loads(page.texts("#config")[0]) == page.report["config"]


def test_it_fits_a_narrow_dark_window(open_page, sweep):
    page = open_page(sweep)
    light = page.each("body", "getComputedStyle(it).backgroundColor")
    browser.set_screen(page.driver, 360, scheme="dark")
    assert page.each("body", "getComputedStyle(it).backgroundColor") != light
    assert page.each("html", "it.scrollWidth") == [360]


def test_a_case_that_failed_or_lacks_its_baseline_has_no_ratio(open_page, run):
    unranked = measurements(contestant("base", 1, verdict="differs"), contestant("a", 1))
    files = {"1.json": measurements(contestant("base", 2), contestant("a", 1)), "2.json": unranked}
    launch = {"use": "exec", "with": {"kind": "measurements", "command": ["cat", "${n}.json"]}}
    stages = {"launch": launch, "report": {"use": "compare", "from": "launch"}}
    page = open_page(run({"matrix": {"n": [1, 2, 3]}, "stages": stages}, files, status=1))
    assert page.texts("#ratios tbody .number") == ["0.500", "no baseline", "✕ failed"]
    assert "1 result wrong or failed, and 1 case not measured" in page.texts("#heading .notice")[0]
    assert page.texts(".dag .bad") == ["✕ 1 of 3 failed"]


def test_names_stay_text(open_page, run):
    contestants = [contestant(name, 100 + i, problems=[name]) for i, name in enumerate(NAMES)]
    config = comparing("m.json")
    page = open_page(run(config, {"m.json": measurements(*contestants, gpu=NAMES[0])}))
    assert page.texts("#summary b") == NAMES[1:]
    assert page.texts("#ratios tbody button") == NAMES[1:]
    assert page.texts("#distributions tbody th") == NAMES
    assert page.texts("#results .problem") == NAMES
    assert NAMES[0] in page.driver.title
    assert (len(page.all("script")), page.all("img")) == (2, [])

    # Should markup ever get in, the policy keeps it from running.
    injected = "try { it.innerHTML = '<b></b>'; return 'parsed'; } catch (error) { return error.name; }"
    assert page.each("h1", f"{{ {injected} }}") == ["TypeError"]
    assert len(page.driver.get_log("browser")) == 1
