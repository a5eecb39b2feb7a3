(function () {
  "use strict";
  const texts = {
    ja: {
      title: "入力の記録",
      language: "English",
      instructions: "下の言葉を、いつもの検索と同じように入力して「次へ」を押してください。打ち間違いも普段どおりに直してください。",
      next: "次へ",
      skip: "スキップ",
      download: "ダウンロード",
      clear: "すべて削除",
      confirmClear: "記録をすべて削除しますか？",
      count: (count) => `${count} 件を記録しました`,
      unsaved: "このブラウザには保存できません。ページを閉じる前にダウンロードしてください。",
      privacy: "記録はこのブラウザの中だけに保存され、どこにも送信されません。",
    },
    en: {
      title: "Typing recorder",
      language: "日本語",
      instructions: "Type the word below as you would in any search box, then press Next. Mend slips as you usually do.",
      next: "Next",
      skip: "Skip",
      download: "Download",
      clear: "Delete all",
      confirmClear: "Delete every recorded search?",
      count: (count) => `${count} ${count === 1 ? "search" : "searches"} recorded`,
      unsaved: "This browser cannot store the recording. Download it before you close the page.",
      privacy: "The recording stays in this browser. Nothing is sent anywhere.",
    },
  };
  const element = (id) => document.getElementById(id);
  const field = element("field");
  const { key, targets } = JSON.parse(element("targets").textContent);
  const logger = imesimLogger(field);
  let language = navigator.language.startsWith("ja") ? "ja" : "en";
  let position = Math.floor(Math.random() * targets.length);
  let unsaved = [];

  // Storage is read afresh each time, so that two tabs do not overwrite each other. It holds the corpus itself.
  function storedLines() {
    try {
      return (localStorage.getItem(key) || "").split("\n").filter(Boolean);
    } catch {
      return [];
    }
  }

  const corpusLines = () => [...storedLines(), ...unsaved];

  function keep(trace) {
    unsaved.push(JSON.stringify(trace));
    try {
      localStorage.setItem(key, corpusLines().join("\n"));
      unsaved = [];
    } catch {
      // The warning shows for as long as anything is unsaved.
    }
  }

  function render() {
    const text = texts[language];
    const count = corpusLines().length;
    document.documentElement.lang = language;
    for (const node of document.querySelectorAll("[data-text]")) node.textContent = text[node.dataset.text];
    element("target").textContent = targets[position].name;
    element("reading").textContent = targets[position].reading;
    element("count").textContent = text.count(count);
    element("warning").hidden = unsaved.length === 0;
    element("download").disabled = element("clear").disabled = count === 0;
  }

  function advance(keepsTrace) {
    // Where a tap on a button leaves the focus in the field, this is what commits the marked text.
    field.blur();
    if (keepsTrace && field.value === "") return field.focus();
    const trace = logger.take({ target: targets[position].name });
    if (keepsTrace && trace) keep(trace);
    position = (position + 1) % targets.length;
    field.value = "";
    render();
    field.focus();
  }

  function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([corpusLines().join("\n") + "\n"], { type: "application/x-ndjson" }));
    link.download = "corpus.jsonl";
    link.click();
  }

  function clear() {
    if (!confirm(texts[language].confirmClear)) return;
    unsaved = [];
    if (storedLines().length) localStorage.removeItem(key);
    render();
  }

  // The Enter that confirms a conversion must not end the search. Safari ends the composition first, but keeps 229.
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing && event.keyCode !== 229) advance(true);
  });
  element("next").addEventListener("click", () => advance(true));
  element("skip").addEventListener("click", () => advance(false));
  element("download").addEventListener("click", download);
  element("clear").addEventListener("click", clear);
  element("language").addEventListener("click", () => {
    language = language === "ja" ? "en" : "ja";
    render();
  });
  render();
  field.focus();
})();
