#!/usr/bin/env python3
"""Takes a picture of a report.html, from its heading to the end of a section."""

import argparse
import base64
import sys
from pathlib import Path

import browser

SECTIONS = ["ratios", "case", "results", "pipeline", "method"]
MARGIN = 20


def take(page: Path, through: str, width: int, scale: float, filters: list[str]) -> bytes:
    with browser.start() as driver:
        browser.set_screen(driver, width)
        driver.get(page.resolve().as_uri())
        choices = {
            f"{menu.get_attribute('aria-label')}={option.text}": option
            for menu in driver.find_elements("css selector", "#filters select")
            for option in menu.find_elements("css selector", "option")
        }
        for wanted in filters:
            if wanted not in choices:
                sys.exit(f"error: the report has no filter {wanted}; it has: {' '.join(choices) or 'none'}")
            choices[wanted].click()
        driver.execute_script("scrollTo(0, 0)")
        sections = driver.find_elements("css selector", f"section#{through}")
        if not sections:
            sys.exit(f"error: {page} is not a report of oxide-pipeline")
        bottom = sections[0].rect["y"] + sections[0].rect["height"]
        clip = {"x": 0, "y": 0, "width": width, "height": round(bottom) + MARGIN, "scale": scale}
        shot = driver.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip, "captureBeyondViewport": True})
        return base64.b64decode(shot["data"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", type=Path, help="a report.html")
    parser.add_argument("picture", type=Path, help="the PNG to write")
    parser.add_argument(
        "--through", choices=SECTIONS, default="ratios", help="the last section (default: ratios)"
    )
    parser.add_argument("--width", type=int, default=1000, help="of the window (default: 1000)")
    parser.add_argument(
        "--scale", type=float, default=1.5, help="pixels for each of the window's (default: 1.5)"
    )
    parser.add_argument("--only", action="append", default=[], metavar="AXIS=VALUE", help="set a filter")
    options = parser.parse_args()
    if not options.page.is_file():
        parser.error(f"{options.page} is not a file")
    try:
        options.picture.write_bytes(
            take(options.page, options.through, options.width, options.scale, options.only)
        )
    except (browser.NotInstalledError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
