import IMEPolicy
import IMESupport
import TestSupport
import Testing

private let ringo: [(Double, String)] = [
    (0, "[ｒ]"), (100, "[り]"), (200, "[りｎ]"), (600, "[りんｇ]"), (700, "[りんご]"), (800, "りんご"),
]

@Test(arguments: [
    ("commit-only", "800:りんご"),
    ("live", "0:ｒ 100:り 200:りｎ 600:りんｇ 700:りんご 800:りんご"),
    ("early-read", "0: 100:ｒ 200:り 600:りｎ 700:りんｇ 800:りんご"),
    ("delayed-read:100", "100:り 200:りｎ 300:りｎ 700:りんご 800:りんご 900:りんご"),
    ("debounce:150", "350:りｎ 950:りんご"),
    ("throttle:150", "150:り 350:りｎ 750:りんご 950:りんご"),
    ("debounce:500,max-wait=650", "650:りんｇ 1300:りんご"),
    ("live,distinct", "0:ｒ 100:り 200:りｎ 600:りんｇ 700:りんご"),
    ("debounce:150,leading", "0:ｒ 350:りｎ 600:りんｇ 950:りんご"),
    ("live,min-length=3,distinct", "600:りんｇ 700:りんご"),
    ("debounce:150,flush-on-commit", "350:りｎ 800:りんご"),
    ("debounce:150,outside-composition", "950:りんご"),
    ("live,skip-pending", "100:り 600:りん 700:りんご"),
])
func policyAsksWhenItsRulesSay(policy: String, expected: String) throws {
    #expect(try sent(policy, ringo).joined(separator: " ") == expected)
}

@Test func aLatinWordIsNotTakenForPendingLetters() throws {
    #expect(
        try sent("live,skip-pending", [(0, "[a]"), (100, "[ap]"), (200, "[app]")]) == ["0:a", "100:ap", "200:app"])
}

@Test(arguments: [
    ("debonce:100", "did you mean 'debounce'"), ("debounce", "needs a value"), ("debounce:-5", "'-5'"),
    ("live:5", "takes no delay"),
    ("live,distnct", "did you mean 'distinct'"), ("live,max-wait=5", "does not apply to live"),
    ("live,responses=last", "newest"),
    ("debounce:5..1/1", "rising range"), ("debounce:0..9999999/1", "runs in a sweep"),
])
func aBadPolicyNamesItsFault(text: String, cause: String) {
    #expect(errorText { try Policy.expanding(text) }?.contains(cause) == true)
}

@Test func rangesIncludeBothEnds() throws {
    #expect(
        try Policy.expanding("debounce:0..250/100").map(\.description) == [
            "debounce:0", "debounce:100", "debounce:200", "debounce:250",
        ])
    #expect(try Policy.expanding("throttle:0.1..0.3/0.1,max-wait=1..2/1").count == 6)
}

@Test(.enabled(if: Outside.has("node") && Outside.hasFile("/usr/share/nodejs/lodash"), "needs nodejs and node-lodash"))
func lodashPoliciesFireWhenLodashDoes() throws {
    var random = SeededRandom(seed: 1)
    var cases = [JSON]()
    var expected = [String]()
    for _ in 0..<400 {
        var time = 0.0
        // Gaps in steps of 50 ms, so that edits often fall on the instant a timer is due.
        let times = (0..<12).map { _ in
            time += Double(random.below(8) * 50 + (random.chance(0.3) ? random.below(50) : 0))
            return time
        }
        let kind = random.pick(["debounce", "throttle"])
        let wait = random.pick([0.0, 100, 200, 250])
        let leading = random.chance(0.5)
        let trailing = random.chance(0.8)
        let maxWait = kind == "debounce" && random.chance(0.5) ? random.pick([50.0, 200, 450]) : nil
        let policy =
            "lodash-\(kind):\(wait.plain),leading=\(leading),trailing=\(trailing)"
            + (maxWait.map { ",max-wait=\($0.plain)" } ?? "")
        let options: JSON = ["leading": .bool(leading), "trailing": .bool(trailing), "maxWait": JSON(maxWait)]
        cases.append([
            "policy": .string(policy), "kind": .string(kind), "wait": JSON(wait), "options": options.withoutNullMembers,
            "times": .array(times.map(JSON.number)),
        ])
        expected.append(try ([policy] + sent(policy, times.enumerated().map { ($1, "\($0)") })).joined(separator: " "))
    }
    let scratch = try Scratch()
    try scratch.write(
        "run.js",
        """
        let now, timers;
        const _ = require("/usr/share/nodejs/lodash").runInContext({
          Date: { now: () => 1e9 + now },
          setTimeout: (run, wait) => timers[timers.push({ run, due: now + wait }) - 1],
          clearTimeout: (timer) => (timers = timers.filter((other) => other !== timer)),
        });
        function runUntil(time) {
          while (timers.sort((a, b) => a.due - b.due)[0]?.due < time) { now = timers[0].due; timers.shift().run(); }
          now = time;
        }
        for (const { policy, kind, wait, options, times } of \(JSON.array(cases).text)) {
          const sent = [policy];
          const edited = _[kind]((text) => sent.push(`${now}:${text}`), wait, options);
          timers = [];
          times.forEach((time, index) => { runUntil(time); edited(index); });
          runUntil(Infinity);
          console.log(sent.join(" "));
        }
        """)
    let actual = try Shell("node run.js", in: scratch).output.split(separator: "\n").map(String.init)
    #expect(actual.count == expected.count)
    for (lodash, ours) in zip(actual, expected) { #expect(ours == lodash) }
}
