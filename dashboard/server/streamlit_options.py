"""Streamlit's options are ours alone: no file or environment variable can loosen a guard."""

import os

from streamlit import config

from auditor.intake.files import LARGEST_FILE

_OPTIONS = {
    "server.headless": True,
    "server.fileWatcherType": "none",
    "server.enableCORS": True,
    "server.enableXsrfProtection": True,
    "server.enableStaticServing": False,
    "server.enableAgentApi": False,
    "server.maxUploadSize": LARGEST_FILE // 2**20,
    "runner.fastReruns": False,  # or a click is lost if another follows before its run has begun
    "runner.postScriptGC": False,  # or every run, however short, ends by stopping all others for a full collection
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],  # the sites that may steer a page from a frame
    "client.showErrorDetails": "none",
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "global.developmentMode": False,
    "theme.light.primaryColor": "#16704a",
    "theme.dark.primaryColor": "#3aa576",
}


def pin_options(address: str, port: int) -> None:
    for name in [name for name in os.environ if name.startswith("STREAMLIT_")]:
        del os.environ[name]
    # There is no option to skip config.toml and secrets.toml, and a list of overrides would miss each new option.
    config.get_config_files = lambda file_name: []
    options = _OPTIONS | {"server.address": address, "server.port": port}
    config.get_config_options(force_reparse=True, options_from_flags=options)
