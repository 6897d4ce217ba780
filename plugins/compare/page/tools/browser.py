"""Headless Chromium, for local files."""

import os
import shutil
import sys
from typing import Any

# Debian's python3-selenium is pure Python, so any interpreter can use it.
sys.path.append("/usr/lib/python3/dist-packages")

FLAGS = [
    *("--headless", "--disable-gpu", "--disable-lcd-text", "--hide-scrollbars", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"),
    # A container's /dev/shm is too small for it.
    "--disable-dev-shm-usage",
]


class NotInstalledError(Exception):
    def __init__(self) -> None:
        super().__init__(
            "this needs chromium, chromium-driver and python3-selenium; `./dev test` installs them"
        )


def start() -> Any:
    """Returns a Selenium driver, which is a context manager. It logs the console and the network."""
    try:
        from selenium import webdriver
        from selenium.webdriver.chrome.service import Service
    except ImportError as error:
        raise NotInstalledError from error
    chromium, chromedriver = shutil.which("chromium"), shutil.which("chromedriver")
    if not chromium or not chromedriver:
        raise NotInstalledError
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    # As root, Chromium does not start with its sandbox.
    for flag in [*FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(chromedriver), options=options)


def set_screen(driver: Any, width: int, height: int = 900, *, scheme: str = "light") -> None:
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
