"""Replies for the scripted server, event by event."""

import json

from support.models.server import Reply


def stream(*events):
    named = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
    lines = (f"{name}data: {json.dumps(e)}\n\n" for name, e in zip(named, events, strict=True))
    return Reply(raw="".join(lines))


def chunk(finish=None, **delta):
    return {"choices": [{"delta": delta, "finish_reason": finish}]}


def in_turn(server, *replies):
    server.script = lambda request: replies[len(server.requests) - 1]
