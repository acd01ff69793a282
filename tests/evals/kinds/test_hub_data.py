"""Task files, datasets, sampling, and reading a model's replies."""

import csv
import json
import re
import tracemalloc
from collections import Counter

import pytest

import skill_eval
from skill_eval.base.errors import SkillEvalError
from skill_eval.evals.kinds.hub.labels import Labels
from skill_eval.evals.kinds.hub.prompts import label_in, names_in
from skill_eval.evals.kinds.hub.sampling import draw_sample, fitting_task
from skill_eval.evals.kinds.hub.task import SHIPPED, find_task, shipped_tasks
from skill_eval.evals.masking import Masks

IMDB, FINER, INSURANCE = map(find_task, ("imdb", "finer", "insurance"))
TWO = [("Très bon, vraiment", "positive"), ('A "dull"\nfilm; avoid', "negative")]
TASK = "version: 1\nprompt: 'Sort {text}'\nlabels: [spam, ham]\n"


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(path)

    return make


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read(path, task=IMDB):
    samples = sorted(draw_sample(path, task, None, 0).samples, key=lambda each: each.index)
    return [(*each.record.fields.values(), each.record.label) for each in samples]


def drawn(path, size, seed):
    return [each.record.fields["text"] for each in draw_sample(path, IMDB, size, seed).samples]


@pytest.mark.parametrize(
    ("task", "reply", "label"),
    [
        (IMDB, "**Positive**.", "positive"),
        (IMDB, "The review is _negative_", "negative"),
        (IMDB, "Negative, despite a positive start", "negative"),
        (IMDB, "It is partly positive and partly negative", None),
        (IMDB, "It is not positive", None),
        (IMDB, "I am positively unsure of this non-negative one", None),
        (IMDB, "1 star", None),
        (IMDB, "", None),
        (IMDB, '{"reasoning": "negative at first", "Message": "positive"}', "positive"),
        (IMDB, 'Here:\n```json\n{"response": "neg"}\n```', "negative"),
        (IMDB, '{"Message": "Negative, as the positive parts ar', "negative"),
        (INSURANCE, "No, although they said yes before", "NO"),
        (INSURANCE, "Oui.", "YES"),
        (INSURANCE, "Yesterday's no-claims notice, I know", None),
        (FINER, "B-InterestExpenseDebt", "InterestExpenseDebt"),
        (FINER, "Goodwill, or rather us-gaap:GoodwillImpairmentLoss", "GoodwillImpairmentLoss"),
        (FINER, "It is not depreciation but Goodwill", "Goodwill"),
        (FINER, "Revenues, less depreciation", "Revenues"),
        (FINER, "lineofcredit", "LineOfCredit"),
        (FINER, "LineOfCreditLimit", None),
        (FINER, "37", None),
    ],
)
def test_the_label_in_a_reply(task, reply, label):
    assert label_in(reply, task.labels) == label


@pytest.mark.parametrize(
    ("names", "answer", "label"),
    [
        (("spam", "not spam"), "This is not  spam.", "not spam"),
        (("good", "very good"), "I call it very good", "very good"),
        (("spam", "not_spam"), "not_spam", "not_spam"),
        (("A", "B"), "It is a close call, but B.", "B"),
        (("A", "B"), "(a)", "A"),
        (("C", "C++"), "It is C++.", "C++"),
        (("3", "4", "5"), "3.5, so I say 4.", "4"),
        (("正面", "负面"), "这是负面的", "负面"),
        (("déçu", "ravi"), "DE\u0301ÇU", "déçu"),
    ],
)
def test_the_longest_whole_word_wins(names, answer, label):
    assert Labels(names, {}).in_answer(answer) == label


@pytest.mark.parametrize(
    "reply",
    [
        '{"Skills": ["a-b", "c"]}',
        'Sure!\n```json\n{"skills": ["a-b", "c"]}\n```',
        '{"Skills": ["draft"]} No: {"Skills": [{"name": "a-b"}, {"name": "c"}]}',
        '{"Skills": "a-b, c"}',
        '["a-b", "c"]',
        '{"Skills": ["a-b", "c',
        '{"Skills": ["a-b", "c", ',
        "1. `a-b`\n2. **c**",
    ],
)
def test_the_skills_in_a_reply(reply):
    assert names_in(reply) == ["a-b", "c"]


PLAIN = 'review,sentiment\n"Très bon, vraiment",positive\n"A ""dull""\nfilm; avoid",negative\n'
SEMICOLONS = 'Review;SENTIMENT\nTrès bon, vraiment;Positive\n"A ""dull""\nfilm; avoid"; NEG \n'


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("positive", "1.0").replace("negative", "0"),
        "\ufeff" + SEMICOLONS.replace("\n", "\r\n"),
        PLAIN.replace("è", "e\u0300"),
        "sep=;\n" + SEMICOLONS,
        "Film reviews, 2024;\n;\n\n" + SEMICOLONS + ";\n\n",
        SEMICOLONS.encode("cp1252"),
        PLAIN.replace(",s", "\ts").replace('",', '"\t').encode("utf-16"),
        PLAIN.replace("sentiment", "sentiment,,").replace("tive", "tive,,"),
        ',Label,Text\n0,1,"Très bon, vraiment"\n1,0,"A ""dull""\nfilm; avoid"',
    ],
)
def test_csv_as_spreadsheets_save_it(write, content):
    assert read(write("reviews.csv", content)) == TWO


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", PLAIN + "fine,positiv\n", r"a.csv:5: `positiv` is not a .* mean `positive`"),
        ("a.csv", "Title\n\n" + PLAIN + "fine,\n", r"a.csv:7: `sentiment` is empty"),
        ("a.csv", PLAIN + "fine\n", r"a.csv:5: `sentiment` is empty"),
        ("a.csv", "label,text\n1,good, really\n", r"a.csv:2: this row has 3 cells"),
        ("a.csv", 'label,text\n1,"good\n0,bad\n', r"a.csv:2: a quote"),
        ("a.csv", "Title\nbody;label\ngood;1\n", r"a.csv:2: .* has `body`, `label`"),
        ("a.csv", "text,label,Label\ngood,1,0\n", r"a.csv:1: two columns are named `label`"),
        ("a.csv", "text,label\n", "holds no labelled records"),
        ("a.csv", "", "holds no labelled records"),
        ("a.csv", b"PK\x03\x04\0\0\0\0\x01", "is not text"),
        pytest.param(
            "a.csv",
            "text,label\nthé,1\n".encode() + b"a good film,1\n" * 19999 + b"caf\xe9,1\n",
            r"a.csv:20002: .* Save the file as UTF-8",
            id="late-accent",
        ),
        ("a.jsonl", '{"text": "a", "label": 1}\n\n{"text": "b"\n', r"a.jsonl:3: not valid JSON"),
        ("a.jsonl", '{"text": "a", "label": 1}\n{"text": "b"}\n', r"a.jsonl:2: .* has `text`"),
        ("a.jsonl", '{"text": null, "label": 1}\n', r"a.jsonl:1: `text` is empty"),
        ("a.json", '[{"text": "a", "label": 1}]', r"a.json:1: this is a list"),
    ],
)
def test_a_bad_row_names_its_line_even_outside_the_sample(write, name, content, message):
    with pytest.raises(SkillEvalError, match=message):
        draw_sample(write(name, content), IMDB, 1, 0)


def test_a_long_csv_in_a_script_without_spaces(write):
    review = "这部电影非常好看，我很喜欢它的故事和演员"
    content = "My reviews\ntext,label,id\n" + f"{review},pos,{'0' * 400}\n" * 700
    assert set(read(write("long.csv", content.encode("gb18030")))) == {(review, "positive")}


def test_the_original_imdb_folders(write, tmp_path):
    write("aclImdb/train/neg/0_2.txt", TWO[1][0])
    write("aclImdb/train/pos/0_9.txt", TWO[0][0])
    write("aclImdb/train/pos/.DS_Store", b"\0\0\0\1\0\0")
    write("aclImdb/train/unsup/0_0.txt", "No label")
    write("aclImdb/train/urls_pos.txt", "no review")
    train = str(tmp_path / "aclImdb/train")
    assert read(train, fitting_task(train)) == TWO[::-1]
    assert draw_sample(train, IMDB, None, 0).unlabelled == 1
    with pytest.raises(SkillEvalError, match="train: this folder is not named for a label"):
        read(str(tmp_path / "aclImdb"))


def test_finer_in_each_of_its_shapes(write):
    tokens = ["$", "100", "of", "7.00", "%", "notes", "due", "May", "2030"]
    face, rate, date = (
        f"DebtInstrument{end}"
        for end in ("FaceAmount", "InterestRateStatedPercentage", "MaturityDate")
    )
    sentence = " ".join(tokens)
    spans = [(sentence, "100", face), (sentence, "7.00", rate), (sentence, "May 2030", date)]
    named = ["O", f"B-{face}", "O", f"B-{rate}", "O", "O", "O", f"B-{date}", f"I-{date}"]
    shapes = [
        [{"sentence": s, "tag_token": token, "tag_name": f"I-{tag}"} for s, token, tag in spans],
        [{"tokens": tokens, "ner_tags": named}, {"tokens": ["None"], "ner_tags": ["O"]}],
        [{"id": 40, "tokens": tokens, "ner_tags": [0, 37, 0, 41, 0, 0, 0, 42, 43]}],
    ]
    for records in shapes:
        path = write("finer.jsonl", jsonl(*records))
        assert read(path, fitting_task(path)) == spans
    assert len(FINER.labels.names) == 139


def test_french_labels_are_normalised(write):
    records = [{"ID_Documehnt": 1, "cls_label": x, "content": "Bonjour"} for x in ("Oui", "non")]
    path = write("mail.jsonl", jsonl(*records))
    assert read(path, fitting_task(path)) == [("Bonjour", "YES"), ("Bonjour", "NO")]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "Win!", "label": "spam"}, "no shipped task fits"),
        ({"text": "a", "label": 1, "content": "b", "cls_label": "Oui"}, "more than one shipped"),
    ],
)
def test_a_task_is_not_guessed_unless_one_alone_fits(write, record, message):
    with pytest.raises(SkillEvalError, match=f"{message}.* --task"):
        fitting_task(write("a.jsonl", jsonl(record)))


def test_the_sample_depends_on_the_records_and_the_seed_alone(write, tmp_path):
    records = [(f"Review {n},\nin two lines", ("neg", "pos")[n % 2]) for n in range(60)]
    lines = write("a.jsonl", jsonl(*({"text": t, "label": int(x == "pos")} for t, x in records)))
    with open(tmp_path / "a.csv", "w", newline="") as stream:
        csv.writer(stream).writerows([("review", "sentiment"), *reversed(records)])
    for number, (text, label) in enumerate(records):
        write(f"folders/{label}/{number}.txt", text.replace("\n", "\r\n") + "\r\n")
    sample = drawn(lines, 10, seed=7)
    assert len(set(sample)) == 10
    assert (
        sample == drawn(str(tmp_path / "a.csv"), 10, 7) == drawn(str(tmp_path / "folders"), 10, 7)
    )
    assert sample == drawn(lines, 20, seed=7)[:10]
    assert set(sample) != set(drawn(lines, 10, seed=8))


def test_every_record_is_as_likely_to_be_drawn_even_a_repeated_one(write):
    path = write("a.csv", "text,label\n" + "same,1\n" * 15 + "other,0\n" * 5)
    samples = [draw_sample(path, IMDB, 5, seed).samples for seed in range(200)]
    counts = Counter(each.index // 5 for sample in samples for each in sample)
    assert all(200 < counts[quarter] < 300 for quarter in range(4))


def test_sampling_does_not_hold_the_file(write):
    path = write("a.csv", "text,label\n" + "".join(f"{n} {'x' * 9999},1\n" for n in range(2000)))
    tracemalloc.start()
    try:
        assert draw_sample(path, IMDB, 5, 0).records == 2000
        assert tracemalloc.get_traced_memory()[1] < 10_000_000  # half of the file
    finally:
        tracemalloc.stop()


def test_a_task_of_ones_own(write):
    text = """
prompt: 'Is {Subject} {{ body }} one of {labels}? Reply {"Message": ...}'
fields: {Subject: Subject, body: [Mail body, text]}
label_field: is spam
labels: [spam, ham]
aliases: {spam: [true], ham: false}
"""
    task = find_task(write("mail.yaml", text))
    data = write("a.jsonl", jsonl({"subject": 7, "mail_body": "{labels}", "Is-Spam": True}))
    ((_, fields, label),) = [each.record for each in draw_sample(data, task, None, 0).samples]
    assert task.prompt(fields) == 'Is 7 {labels} one of spam, ham? Reply {"Message": ...}'
    assert label == "spam"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TASK + "expected_skil: a\n", ":4:1: unknown key .* mean `expected_skill`"),
        (TASK.replace("1", "2") + "new: 1\n", ":1:10: .* newer skill-eval"),
        (TASK.replace("{text}", "it"), ":2:9: the prompt shows no field"),
        (TASK.replace("{text}", "{text} {label}"), ":2:9: .* holds the answer"),
        (TASK + "fields: [texts]\n", ":2:9: .* mean `texts`"),
        (TASK + "fields: [text, title]\n", ":4:9: the prompt never shows `title`"),
        (TASK + "aliases: {spm: [1]}\n", ":4:11: .* mean `spam`"),
        (TASK + "aliases: {spam: [HAM]}\n", ":4:17: `HAM` already stands for `ham`"),
        (TASK + "unlabelled: [ham]\n", ":4:13: `ham` is also a label"),
        (TASK.replace(", ham", ""), ":3:9: `labels` needs two"),
        ("prompt: '{text}'\n", "has no `labels`"),
    ],
)
def test_a_bad_task_names_its_line(write, text, message):
    with pytest.raises(SkillEvalError, match=message):
        find_task(write("task.yaml", text))


@pytest.mark.parametrize("name", shipped_tasks())
def test_what_is_shipped_is_sound(name):
    task, sample = find_task(name), SHIPPED / "samples" / f"{name}.jsonl"
    records = [json.loads(line) for line in sample.read_text("utf-8").splitlines()]
    assert {record["origin"] for record in records} == {"model-written"}
    assert len(read(str(sample), task)) == len(records)
    assert fitting_task(str(sample)).name == name
    labels = [{"predicted_label": label} for label in task.labels.names]
    assert Masks()([records, labels]) == [records, labels]
    folders = {path.name: path for path in (SHIPPED / "skills" / name).iterdir()}
    body = (folders[task.expected_skill] / "SKILL.md").read_text("utf-8")
    assert {task.expected_skill, *re.findall(r"skill\s+`(.+?)`", body)} == set(folders)
    for folder in folders.values():
        assert not skill_eval.audit(folder, untrusted=True).findings


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ('{"reasoning": "It sounds like praise.", "kind": "bug_report"}', "bug_report"),
        ('{"kind": "praise", "reasoning": "They like it."}', "praise"),
        ('{"praise": false, "bug_report": true}', "bug_report"),
        ('{"Message": "praise", "runner_up": "bug_report"}', "praise"),
        ('{"confidence": "1", "reasoning": "A bug report."}', "bug_report"),
        ("Bug-report", "bug_report"),
        ("This is not a bug report.", None),
    ],
)
def test_a_label_under_any_key_and_with_any_joint(reply, label):
    assert label_in(reply, Labels(("bug_report", "praise"), {"1": "praise"})) == label
