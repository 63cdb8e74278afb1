// Draws each chart that the server described, in the theme's colours.

function drawCharts() {
  const theme = getComputedStyle(document.documentElement);
  const token = (name) => theme.getPropertyValue(name).trim();
  const axis = { gridcolor: token("--line"), linecolor: token("--line"), fixedrange: true, automargin: true };
  for (const element of document.querySelectorAll("[data-figure]")) {
    const { data, layout } = JSON.parse(element.dataset.figure);
    const themed = {
      ...layout,
      colorway: token("--series").split(" "),
      separators: ",\u202f",
      font: { family: getComputedStyle(element).fontFamily, color: token("--muted"), size: 13 },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      margin: layout.polar ? { t: 30, r: 70, b: 30, l: 70 } : { t: 10, r: 10, b: 30, l: 10 },
      // Above the plot, clear of the ticks. A click shows one series alone, and a second one all.
      legend: { orientation: "h", x: 0, y: layout.polar ? 1.12 : 1.02, yanchor: "bottom", itemclick: "toggleothers", itemdoubleclick: false },
      dragmode: false,
      xaxis: { ...axis, showgrid: false, ...layout.xaxis },
      yaxis: { ...axis, zerolinecolor: token("--control-line"), ...layout.yaxis },
    };
    if (layout.polar) {
      const radialaxis = { ...axis, showticklabels: false, showline: false, ticks: "", ...layout.polar.radialaxis };
      themed.polar = { bgcolor: "transparent", radialaxis, angularaxis: { ...axis, rotation: 90, direction: "clockwise" } };
    }
    Plotly.react(element, data, themed, { displayModeBar: false, showSendToCloud: false, responsive: true })
      .then(() => element.dispatchEvent(new Event("drawn", { bubbles: true })));
  }
}

drawCharts();
document.addEventListener("htmx:afterSettle", drawCharts);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
