"""Who can read and write the messages of a live table."""

import json

from web.site import tools


def test_each_message_opens_only_for_its_receiver_and_only_from_its_sender():
    tools.node_modules()
    found = json.loads(tools.run([tools.node(), "tests/support/seals.mjs"], "try the seals"))
    assert len(found) == 18
    assert {attempt: result for attempt, result in found.items() if result} == {
        "a new phone": ["Ana", "hello"],
        "an update": "view",
        "nothing at all": [None, None],
        "a farewell": ["Ana", None],
        "a phone that stayed": ["Cade", "move"],
    }
