"""Hooks for Schemathesis, loaded by OpenApiFuzz."""

import os

import schemathesis

ADDRESS_FIELDS = {"url", "issuer", "baseUrl", "clientMetadataUrl", "server_url"}


def confine(value: object) -> object:
    """Points every address that the service might connect to at the test's own server."""
    if isinstance(value, list):
        return [confine(item) for item in value]
    if isinstance(value, dict):
        return {
            name: os.environ["OWN_SERVER"] if name in ADDRESS_FIELDS and isinstance(item, str) else confine(item)
            for name, item in value.items()
        }
    return value


@schemathesis.hook
def before_call(context: schemathesis.HookContext, case: schemathesis.Case, kwargs: dict[str, object]) -> None:
    case.body = confine(case.body)
