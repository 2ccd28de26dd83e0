#include "negotiator/html/document.hpp"

namespace parley::web {
namespace {

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1c2430; --soft: #5d6878;
  --line: #e2e6ec; --use: #2f6fd0; --allocated: #c8dbf7; --over: #e39a22; --good: #18794a; --bad: #c0352b;
  --warn: #935a00 }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #12161c; --card: #1b212a; --ink: #e4e8ee; --soft: #9aa5b5; --line: #2d3643;
    --use: #5b96ee; --allocated: #2c4468; --good: #55c58c; --bad: #f2837a; --warn: #f0b655 }
}
* { box-sizing: border-box }
body { max-width: 1200px; margin: 0 auto; padding: 18px 20px; background: var(--page); color: var(--ink);
  font: 14px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere }
body, main { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 14px }
h1 { margin: 0; font-size: 22px } h1 a { color: inherit; text-decoration: none }
h2 { margin: 0 0 8px; font-size: 15px } p { margin: 0 } a { color: var(--use) }
form { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px } header form { margin-left: auto }
header input { width: 22em }
input, select, button { padding: 6px 10px; border: 1px solid var(--line); border-radius: 6px; font: inherit }
input, select { min-width: 0; background: var(--card); color: inherit }
button { background: var(--use); color: var(--card); font-weight: 600; white-space: nowrap; cursor: pointer }
section, .tile, .problem { padding: 12px 16px; border: 1px solid var(--line); border-radius: 8px;
  background: var(--card) }
.problem { border-color: var(--bad); color: var(--bad) }
.tiles, .pair { display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
.pair { grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)) }
.tile b { display: block; white-space: nowrap; font-size: 22px } .answer { margin-bottom: 6px; font-size: 17px }
.note, .tile span, .legend, code { color: var(--soft); font-size: 12px }
.tag { padding: 0 7px; border: 1px solid; border-radius: 9px; font-size: 11px; font-weight: 600;
  white-space: nowrap }
.good { color: var(--good) } .bad { color: var(--bad) }
table { width: 100%; border-collapse: collapse } td { padding: 4px 0; border-top: 1px solid var(--line) }
td + td { padding-left: 12px; text-align: right; white-space: nowrap } td svg { width: 80px; height: 8px }
th { color: var(--soft); font-size: 12px; font-weight: 400; text-align: left } th + th { text-align: right }
.more td { padding-top: 0; border: 0 } .wide { overflow-x: auto } .wide td svg { width: 140px }
.wide td:first-child { min-width: 9em }
.runs { display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)) }
.chart { display: block; width: 100% } .chart line { stroke: var(--line) }
.chart text { fill: var(--soft); font-size: 11px } .runs .chart text { font-size: 15px }
.legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin: 4px 0 }
.legend svg { width: 10px; height: 10px; margin-right: 5px }
.use, .s0 { fill: var(--use) } .over, .s1 { fill: var(--over) } .s2 { fill: #2fa37c } .s3 { fill: #9067cf }
.s4 { fill: #d9637f } .s5 { fill: #4bb4cf } .s6 { fill: #97a1af }
.allocated { fill: var(--allocated) } .quota { fill: var(--ink) }
.gap { fill: var(--soft); opacity: .18 }
@media (min-width: 761px) { .solo .chart text { font-size: 7px } }
nav, .links { display: flex; flex-wrap: wrap; gap: 4px 18px } nav { flex-basis: 100% }
nav a { font-weight: 600 } [aria-current] { color: inherit; font-weight: 600; text-decoration: none }
a:not(:hover):is(nav a, td a, .tile a) { text-decoration: none }
.title { margin: 0; font-size: 19px } h3 { margin: 14px 0 4px; font-size: 13px }
section > * + :is(p, form, .scroll), section > form + * { margin-top: 8px } ul { margin: 0; padding-left: 20px }
.warning { border-color: var(--warn); color: var(--warn) } .warn { color: var(--warn) }
.old { border-width: 2px; font-weight: 600 }
.scroll { overflow-x: auto } .list th { vertical-align: bottom }
.list :is(td, th) + :is(td, th) { padding-left: 14px } .list td { vertical-align: baseline }
.list tbody tr:hover { background: var(--page) }
.list .figure { width: 1%; text-align: right; white-space: nowrap }
.list .word { width: 1%; text-align: left; white-space: nowrap }
.list .text { min-width: 11em; text-align: left; white-space: normal } .list th { overflow-wrap: normal }
.list .bar { width: 22%; min-width: 80px; text-align: left }
.list .bar svg { width: 100%; height: 10px; overflow: visible }
.list code { font-size: 13px } .list .clause { color: inherit }
.fold { display: inline-block; width: 22px; scroll-margin-top: 40vh } #groups { scroll-margin-top: 50px }
.d2 { padding-left: 16px } .d3 { padding-left: 32px } .d4 { padding-left: 48px } .d5 { padding-left: 64px }
@media screen and (max-width: 760px) {
  body { padding: 12px 8px } section, .tile, .problem { padding: 10px 12px }
  header form { flex-basis: 100% } header input { flex: 1; width: auto }
  .tiles { gap: 8px; grid-template-columns: repeat(auto-fit, minmax(105px, 1fr)) } .tile b { font-size: 18px }
  .chart text { font-size: 16px }
  .list, .list tbody { display: block } .list thead, .list td:empty { display: none }
  .list tr { display: flex; flex-wrap: wrap; align-items: baseline; gap: 1px 12px; padding: 7px 0;
    border-top: 1px solid var(--line) }
  .list tr td[class] { width: auto; min-width: 0; padding: 0; border: 0 }
  .list :is(.text, .bar) { flex-basis: 100% }
  .list td:not(:first-child, .bar)::before, .list .figure::before { content: attr(data-label) " ";
    color: var(--soft); font-size: 12px }
}
@media print {
  body { background: none } nav, form, .links { display: none }
  tr, .chart { break-inside: avoid } .scroll { overflow: visible }
  .list { font-size: 11px } .list th.figure { white-space: normal } .list .text { min-width: 7em }
  .list .bar { min-width: 40px } .list :is(td, th) + :is(td, th) { padding-left: 7px }
}
)";

}  // namespace

std::string document(std::string_view title, const Html& header, const Html& content) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>"
      "{}<style>{}</style></head>\n<body>{}<main>{}</main></body></html>\n",
      Html{"<title>Parley: {}</title>", title}.text(), kStyle, header.text(), content.text());
}

std::string_view style_sheet() {
  return kStyle;
}

Html card(std::string_view title, const Html& content) {
  return Html{"<section><h2>{}</h2>{}</section>\n", title, content};
}

Html note(std::string_view text) {
  return Html{"<p class='note'>{}</p>", text};
}

}  // namespace parley::web
