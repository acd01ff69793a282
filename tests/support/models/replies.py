"""A scripted reply in each API's own form: whole, and as the events of a stream."""

import json
from itertools import count

_ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}
_FINISH_REASONS = {
    "end_turn": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "refusal": "content_filter",
    "content_filter": "content_filter",
}
_GOOGLE_STATUSES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
}
_ids = count(1)


def _named_events(events):
    return [f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events]


def _anthropic(request, reply, used):
    blocks = [{"type": "text", "text": reply.text}] if reply.text or not reply.calls else []
    for name, given in reply.calls:
        blocks.append(
            {"type": "tool_use", "id": f"toolu_{next(_ids)}", "name": name, "input": given}
        )
    usage = {"input_tokens": used[0], "output_tokens": used[1]}
    if any(reply.cached):
        usage["input_tokens"] -= sum(reply.cached)
        usage["cache_read_input_tokens"], usage["cache_creation_input_tokens"] = reply.cached
    ended = {"stop_reason": reply.stop, "stop_sequence": None}
    message = {"id": f"msg_{next(_ids)}", "type": "message", "role": "assistant"}
    message |= {"model": request.model, "content": blocks, "usage": usage, **ended}

    opened = {"content": [], "stop_reason": None, "usage": {**usage, "output_tokens": 1}}
    events = [{"type": "message_start", "message": message | opened}]
    for index, block in enumerate(blocks):
        if block["type"] == "text":
            start, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            partial = json.dumps(block["input"])
            start, delta = {"input": {}}, {"type": "input_json_delta", "partial_json": partial}
        events += [
            {"type": "content_block_start", "index": index, "content_block": block | start},
            {"type": "content_block_delta", "index": index, "delta": delta},
            {"type": "content_block_stop", "index": index},
        ]
    events += [{"type": "message_delta", "delta": ended, "usage": usage}, {"type": "message_stop"}]
    lines = _named_events(events)
    return message, lines[:3] if reply.cut else lines


def _cache_details(reply):
    return {"cached_tokens": reply.cached[0], "cache_write_tokens": reply.cached[1]}


def _openai(request, reply, used):
    said = {"role": "assistant", "content": reply.text}
    for index, (name, given) in enumerate(reply.calls):
        function = {"name": name, "arguments": json.dumps(given)}
        call = {"index": index, "id": f"call_{next(_ids)}", "type": "function"}
        said.setdefault("tool_calls", []).append({**call, "function": function})
    usage = {"prompt_tokens": used[0], "completion_tokens": used[1], "total_tokens": sum(used)}
    if any(reply.cached):
        usage["prompt_tokens_details"] = _cache_details(reply)
    head = {"id": f"chatcmpl-{next(_ids)}", "created": 0, "model": request.model}
    finish = {"index": 0, "finish_reason": _FINISH_REASONS[reply.stop]}
    whole = {**head, "object": "chat.completion", "usage": usage}

    chunks = [
        {"choices": [{"index": 0, "delta": said, "finish_reason": None}]},
        {"choices": [{**finish, "delta": {}}]},
        {"choices": [], "usage": usage},
    ]
    head["object"] = "chat.completion.chunk"
    lines = [*(f"data: {json.dumps(head | chunk)}\n\n" for chunk in chunks), "data: [DONE]\n\n"]
    return whole | {"choices": [{**finish, "message": said}]}, lines[:1] if reply.cut else lines


def _response_items(request, reply):
    items = []
    if reply.text or not reply.calls:
        part = {"type": "output_text", "text": reply.text, "annotations": []}
        if reply.stop == "refusal":
            part = {"type": "refusal", "refusal": reply.text}
        items.append({"type": "message", "role": "assistant", "content": [part]})
    free_form = [tool["name"] for tool in request.declared_tools if tool["type"] == "custom"]
    for name, given in reply.calls:
        call = {"call_id": f"call_{next(_ids)}", "name": name}
        if name in free_form:
            items.append({"type": "custom_tool_call", "input": given, **call})
        else:
            items.append({"type": "function_call", "arguments": json.dumps(given), **call})
    return [{"id": f"item_{next(_ids)}", "status": "completed", **item} for item in items]


def _item_events(index, item):
    where = {"output_index": index, "item_id": item["id"]}
    if item["type"] == "message":
        (part,) = item["content"]
        key = "refusal" if part["type"] == "refusal" else "text"
        where["content_index"], emptied = 0, {"content": []}
        inner = [
            ("content_part.added", {"part": part | {key: ""}}),
            (f"{part['type']}.delta", {"delta": part[key], "logprobs": []}),
            (f"{part['type']}.done", {key: part[key], "logprobs": []}),
            ("content_part.done", {"part": part}),
        ]
    else:
        key = "input" if "input" in item else "arguments"
        name, emptied = f"{item['type']}_{key}", {key: ""}
        inner = [(f"{name}.delta", {"delta": item[key]}), (f"{name}.done", {key: item[key]})]
    opened = item | emptied | {"status": "in_progress"}
    return [
        ("output_item.added", {"output_index": index, "item": opened}),
        *((name, where | fields) for name, fields in inner),
        ("output_item.done", {"output_index": index, "item": item}),
    ]


def _responses(request, reply, used):
    reason = {"max_tokens": "max_output_tokens", "content_filter": "content_filter"}.get(reply.stop)
    usage = {"input_tokens": used[0], "output_tokens": used[1], "total_tokens": sum(used)}
    usage["input_tokens_details"] = _cache_details(reply)
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    whole = {
        "id": f"resp_{next(_ids)}",
        "object": "response",
        "created_at": 0,
        "model": request.model,
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "output": _response_items(request, reply),
        "usage": usage,
    }
    opened = {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
    events = [
        ("created", {"response": whole | opened}),
        *(event for pair in enumerate(whole["output"]) for event in _item_events(*pair)),
        (whole["status"], {"response": whole}),
    ]
    lines = _named_events(
        {"type": f"response.{name}", "sequence_number": number, **fields}
        for number, (name, fields) in enumerate(events)
    )
    return whole, lines[: min(4, len(lines) - 2)] if reply.cut else lines


def _gemini(request, reply, used):
    parts = [{"text": reply.text}] if reply.text or not reply.calls else []
    parts += [{"functionCall": {"name": name, "args": given}} for name, given in reply.calls]
    said = {"index": 0, "content": {"role": "model", "parts": parts}}
    reasons = {"max_tokens": "MAX_TOKENS", "refusal": "SAFETY", "content_filter": "SAFETY"}
    usage = {"promptTokenCount": used[0], "candidatesTokenCount": used[1]}
    usage |= {"totalTokenCount": sum(used), "cachedContentTokenCount": reply.cached[0]}
    whole = {"responseId": f"r{next(_ids)}", "modelVersion": request.model}
    if reply.cut:
        whole["candidates"] = [said]
    else:
        ended = said | {"finishReason": reasons.get(reply.stop, "STOP")}
        whole |= {"candidates": [ended], "usageMetadata": usage}
    return whole, [f"data: {json.dumps(whole)}\r\n\r\n"]


def reply_body(request, reply):
    """The content type, and the body."""
    if reply.status != 200:
        kind = _ERROR_TYPES.get(reply.status, "api_error")
        error = {"type": "error", "error": {"type": kind, "message": reply.text or kind}}
        if request.api == "gemini":
            status = _GOOGLE_STATUSES.get(reply.status, "INTERNAL")
            error = {
                "error": {"code": reply.status, "message": reply.text or kind, "status": status}
            }
        return "application/json", json.dumps(error)
    used = reply.tokens or (len(request.text) // 4 + 1, len(reply.text) // 4 + 1)
    writers = {
        "anthropic": _anthropic,
        "openai": _openai,
        "responses": _responses,
        "gemini": _gemini,
    }
    whole, lines = writers[request.api](request, reply, used)
    if request.is_streamed:
        return "text/event-stream", "".join(lines)
    return "application/json", json.dumps(whole)[: 40 if reply.cut else None]
