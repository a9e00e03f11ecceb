// The form of a random table: its rows, their numbers, and sending it to be imported.
const MOST_TOTALS_LISTED = 20;
const writtenRows = () => [...$("table-written").children];
const totalsBlank = (row) => row.querySelector(".table-totals");
const resultBlank = (row) => row.querySelector(".table-text");

function addATableRow() {
  $("table-written").append($("table-blank-row").content.cloneNode(true));
  return $("table-written").lastElementChild;
}

// Give each total of the chosen dice a row, or share them among the rows if they are many.
// Numbers that the GM has written are left alone.
function numberTheTableRows() {
  const dice = $("table-dice").value;
  $("table-form").classList.toggle("has-a-die", !!dice);
  const found = dice.match(/^(\d+)d(\d+)$/);
  const isTheGms = (blank) => blank.value && blank.value !== blank.dataset.given;
  if (!found || writtenRows().map(totalsBlank).some(isTheGms)) return;
  const lowest = Number(found[1]);
  const count = lowest * Number(found[2]) - lowest + 1;
  for (const row of writtenRows()) if (!resultBlank(row).value) row.remove();
  const rowsWanted = count <= MOST_TOTALS_LISTED ? count : writtenRows().length || 10;
  while (writtenRows().length < rowsWanted) addATableRow();
  const shares = Math.min(count, writtenRows().length);
  writtenRows().forEach((row, n) => {
    const first = lowest + Math.floor((n * count) / shares);
    const last = lowest + Math.floor(((n + 1) * count) / shares) - 1;
    const totals = first === last ? `${first}` : `${first}-${last}`;
    totalsBlank(row).value = n < shares ? totals : "";
    totalsBlank(row).dataset.given = totalsBlank(row).value;
  });
}

// What is being written is kept by the name of its pane, so that it outlasts another pane or a reload.
function tableAsWritten() {
  const rows = writtenRows().map((row) => {
    const totals = totalsBlank(row);
    return { totals: totals.value, given: totals.dataset.given ?? "", text: resultBlank(row).value };
  });
  return { name: $("table-name").value, dice: $("table-dice").value, is_secret: $("table-secret").checked, rows };
}

function keepTheTable() {
  keepHalfWritten(pane.dataset.shows, tableAsWritten());
  $("table-afresh").hidden = false;
}

function drawTheKeptTable() {
  const written = halfWritten(pane.dataset.shows);
  if (!$("table-form") || !written) return;
  $("table-afresh").hidden = false;
  if (JSON.stringify(written) === JSON.stringify(tableAsWritten())) return;
  $("table-name").value = written.name;
  $("table-dice").value = written.dice;
  $("table-secret").checked = written.is_secret;
  $("table-form").classList.toggle("has-a-die", !!written.dice);
  $("table-written").replaceChildren();
  for (const { totals, given, text } of written.rows) {
    const row = addATableRow();
    totalsBlank(row).value = totals;
    totalsBlank(row).dataset.given = given;
    resultBlank(row).value = text;
  }
}

async function saveTheTable(event) {
  if (event.target.id !== "table-form") return;
  event.preventDefault();
  event.stopPropagation();
  const name = $("table-name").value.trim(), writtenIn = pane.dataset.shows;
  const written = {
    name,
    dice: $("table-dice").value,
    rows: writtenRows().map((row) => ({ totals: totalsBlank(row).value, text: resultBlank(row).value })),
    is_secret: $("table-secret").checked,
    is_new: "new" in event.target.dataset,
  };
  try {
    const { draft } = await call("table", {}, { method: "POST", body: JSON.stringify(written) });
    if (!courier.isBlocked) tap({ draft, writtenIn, then: `table?${new URLSearchParams({ name })}` }, name);
  } catch (error) {
    showText(error instanceof Trouble ? error.message : $("gone").dataset.usual);
  }
}

// Enter goes on to the next result, so that it never saves a table that is half written.
function goToTheNextResult(event) {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("#table-form input")) return;
  event.preventDefault();
  const row = event.target.closest("li");
  let next = row ?? writtenRows()[0];
  if (event.target.matches(".table-text")) next = row.nextElementSibling;
  resultBlank(next ?? addATableRow()).focus();
  keepTheTable();
}

pane.addEventListener("submit", saveTheTable, true);
pane.addEventListener("keydown", goToTheNextResult);
pane.addEventListener("input", ({ target }) => target.closest("#table-form") && keepTheTable());
pane.addEventListener("change", ({ target }) => {
  if (target.id !== "table-dice") return;
  numberTheTableRows();
  keepTheTable();
});
addEventListener("drawn", drawTheKeptTable);
TAPS.tableRow = (action, button) => {
  if (action === "add") resultBlank(addATableRow()).focus();
  else button.closest("li").remove();
  keepTheTable();
};
TAPS.tableAfresh = () => {
  keepHalfWritten(pane.dataset.shows, undefined);
  pane.hidden = true; // so that it is drawn anew
  openPane(kept.pane);
};
// This button is on a card that has no table to choose from.
TAPS.newTable = () => {
  cancel();
  openPane("table_form");
};
