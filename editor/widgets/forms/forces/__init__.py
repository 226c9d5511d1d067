"""The forms for sides, forces, units, the order of set-up and suggested deployments."""

from __future__ import annotations

from ....edits import items
from ..part import PartForm
from .deployments import deployment_form, new_deployment
from .groups import group_form
from .setup import setup_form
from .sides import side_form
from .units import unit_form

PARTS = (
    PartForm("side", "Side", side_form, "flag-outline", "Add a side", lambda old, rules: items.add_side(old)),
    PartForm("group", "Force", group_form, "account-group"),
    PartForm("unit", "Unit", unit_form, "tank"),
    PartForm("setup", "Order of set-up", setup_form, "order-numeric-ascending"),
    PartForm(
        "deployment",
        "Suggested deployment",
        deployment_form,
        "map-marker-multiple-outline",
        "Add a suggested deployment",
        new_deployment,
    ),
)
