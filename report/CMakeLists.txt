add_library(noisewire_report STATIC
  capacity_notes.cpp
  code_sheet.cpp
  columns.cpp
  crossing.cpp
  entropy_result.cpp
  entropy_sections.cpp
  explanation.cpp
  figures.cpp
  fit_result.cpp
  json.cpp
  merge.cpp
  page/curve_plots.cpp
  page/detail_plots.cpp
  page/entropy_page.cpp
  page/glimpses.cpp
  page/huffman_tree.cpp
  page/markup.cpp
  page/page.cpp
  page/pen.cpp
  page/plots.cpp
  page/rate_plane.cpp
  page/results_page.cpp
  page/scale.cpp
  page/series.cpp
  page/survival_plot.cpp
  page/svg.cpp
  prose.cpp
  reference.cpp
  sections.cpp
  summary.cpp
  table.cpp
  terminal.cpp
  text_layout.cpp
  theory_result.cpp
)
target_link_libraries(noisewire_report PUBLIC noisewire_core PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(noisewire_report PRIVATE ${NOISEWIRE_COLD_CODE})
