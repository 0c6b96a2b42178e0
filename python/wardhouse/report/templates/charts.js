// Draws what report/drawing.py describes. Users' text reaches the page only as text nodes.
"use strict";

const charts = (() => {
  const style = getComputedStyle(document.documentElement);
  const token = name => style.getPropertyValue(`--${name}`).trim();
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
  const text = { color: token("soft"), fontSize: 12 };
  const PRINT_WIDTH = 440;

  function colours(chart) {
    let used = 0;
    return chart.series.map(series =>
      token(["guide", "faint"].includes(series.style) ? "guide" : `series-${(used++ % 4) + 1}`));
  }

  function valueAxis(axis, isUpright) {
    return {
      type: "value", name: axis.label, min: axis.limits[0], max: axis.limits[1], splitNumber: axis.limits[1] === 1 ? 5 : 4,
      nameLocation: isUpright ? "end" : "middle", nameGap: isUpright ? 12 : 26,
      nameTextStyle: { ...text, align: isUpright ? "left" : "center" }, nameMoveOverlap: false,
      axisLine: { show: false, onZero: false }, axisTick: { show: false },
      splitLine: { lineStyle: { color: token("rule"), opacity: 0.6 } },
      axisLabel: {
        ...text, hideOverlap: true,
        showMinLabel: Number.isInteger(axis.limits[0] ?? 0) ? null : false, 
        formatter: value => axis.isShare ? `${+(100 * value).toPrecision(6)}%` : compact.format(value),
      },
    };
  }

  function labelAxis(chart, axisLabel) {
    return {
      type: "category", data: chart.labels, axisTick: { show: false },
      axisLine: { lineStyle: { color: token("guide") }, onZero: false },
      axisLabel: { ...text, ...axisLabel },
    };
  }

  function markLine(position, name) {
    return {
      silent: true, symbol: "none", data: [position], lineStyle: { color: token("soft"), type: "solid" },
      label: { ...text, position: "insideStartBottom", formatter: () => name },
    };
  }

  // A range is a stroke between its ends, broken off before the next.
  function ranges(series, color, point) {
    const data = (series.low ?? []).flatMap((low, place) => low === null ? [] :
      [point(place, low), point(place, series.high[place]), point(place, null)]);
    const lineStyle = { color, width: 2, opacity: 0.55 };
    return { type: "line", data, lineStyle, symbol: "none", silent: true, tooltip: { show: false } };
  }

  function lines(chart) {
    const point = (place, value) => [chart.positions?.[place] ?? place, value];
    const series = chart.series.flatMap((series, index) => {
      const color = colours(chart)[index], isGuide = series.style === "guide";
      const isAlone = place => (series.values[place - 1] ?? series.values[place + 1] ?? null) === null;
      const hasDots = !isGuide && (series.style === "dots" || chart.labels.length < 16);
      return [{
        type: "line", color, symbol: isGuide ? "none" : "circle", showAllSymbol: true,
        symbolSize: (_, { dataIndex }) => hasDots || isAlone(dataIndex) ? 6 : 0,
        data: series.values.map((value, place) => point(place, value)),
        lineStyle: {
          width: series.style === "dots" ? 0 : isGuide || series.style === "faint" ? 1.2 : 2.2,
          type: isGuide || series.style === "dashed" ? "dashed" : "solid",
        },
        emphasis: { disabled: true },
      }, ranges(series, color, point)];
    });
    if (chart.mark) series[0].markLine = markLine({ xAxis: chart.mark[0] }, chart.mark[1]);
    const januaries = chart.labels.filter(label => /^Jan \d{4}$/.test(label));
    const years = { interval: (_, label) => januaries.includes(label), formatter: label => label.slice(4) };
    const xAxis = chart.positions ? valueAxis(chart.across)
      : labelAxis(chart, { hideOverlap: true, ...(januaries.length > 2 ? years : {}) });
    const grid = { top: 30, bottom: chart.positions ? 44 : 26 };
    return { xAxis, yAxis: valueAxis(chart.measure, true), series, grid };
  }

  function sideways(chart, width, series) {
    const label = { width: 0.42 * width, overflow: "truncate", interval: 0, color: token("ink") };
    const xAxis = { ...valueAxis(chart.measure), scale: chart.kind === "intervals" };
    const yAxis = { ...labelAxis(chart, label), inverse: true };
    return { xAxis, yAxis, series, grid: { top: 6, bottom: 44 } };
  }

  function bars(chart, width) {
    return sideways(chart, width, chart.series.map((series, index) => ({
      type: "bar", data: series.values, color: colours(chart)[index], barMaxWidth: 14, barGap: "12%",
    })));
  }

  function intervals(chart, width) {
    const [series] = chart.series, [color] = colours(chart), point = (place, value) => [value, place];
    const [reference, name] = chart.mark;
    return sideways(chart, width, [{
      type: "scatter", color, symbolSize: 8, itemStyle: { opacity: 1 },
      data: series.values.map((value, place) => point(place, value)),
      markLine: markLine({ xAxis: reference }, name),
    }, ranges(series, color, point),
    // Keeps the reference in view.
    { type: "scatter", symbolSize: 0, data: [point(0, reference)], tooltip: { show: false } }]);
  }

  function readout(chart, place) {
    const box = Object.assign(document.createElement("div"), { className: "readout" });
    const [title, ...values] = chart.readouts[place];
    for (const [tag, line] of [["b", title], ...values.map(value => ["div", value])]) {
      box.appendChild(document.createElement(tag)).textContent = line;
    }
    return box;
  }

  function listenToKeys(element, chart, drawn) {
    let place = 0;
    const last = chart.labels.length - 1;
    const read = () => {
      const at = drawn.convertToPixel(
        chart.kind === "lines" ? { xAxisIndex: 0 } : { yAxisIndex: 0 }, chart.positions?.[place] ?? place);
      const [x, y] = chart.kind === "lines" ? [at, drawn.getHeight() / 2] : [0.7 * drawn.getWidth(), at];
      drawn.dispatchAction({ type: "showTip", x, y });
      document.getElementById("spoken").textContent = chart.readouts[place].join(". ");
    };
    const hide = () => {
      drawn.dispatchAction({ type: "hideTip" });
      drawn.dispatchAction({ type: "updateAxisPointer", currTrigger: "leave" });
    };
    element.addEventListener("focus", () => element.matches(":focus-visible") && read());
    element.addEventListener("blur", hide);
    element.addEventListener("keydown", event => {
      const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -last, End: last }[event.key];
      if (event.key === "Escape") hide();
      if (step === undefined || event.altKey) return;
      event.preventDefault();
      place = Math.min(Math.max(place + step, 0), last);
      read();
    });
  }

  function draw(element, width) {
    let drawn = echarts.getInstanceByDom(element);
    if (drawn?.getWidth() === width) return;
    const chart = JSON.parse(element.dataset.chart);
    const height = chart.kind === "lines" ? 260 : 56 + chart.labels.length * (12 + 10 * chart.series.length);
    if (drawn) {
      drawn.resize({ width, height });
    } else {
      drawn = echarts.init(element, null, { renderer: "svg", width, height });
      listenToKeys(element, chart, drawn);
      element.parentNode.querySelectorAll(".legend span")
        .forEach((key, index) => key.style.setProperty("--colour", colours(chart)[index]));
    }
    const option = { lines, bars, intervals }[chart.kind](chart, width);
    drawn.setOption({
      ...option, animation: false, textStyle: { fontFamily: token("sans") },
      grid: { left: 4, right: 16, outerBounds: { left: 2, right: 4, top: 0, bottom: 0 }, ...option.grid },
      tooltip: {
        trigger: "axis", confine: true, transitionDuration: 0, borderColor: token("rule"),
        axisPointer: { axis: chart.kind === "lines" ? "x" : "y" },
        formatter: ([first]) => readout(chart, first.dataIndex),
      },
    }, true);
    drawn.getZr().flush();
    // So that paper of any size can scale it.
    element.querySelector("svg").setAttribute("viewBox", `0 0 ${width} ${height}`);
  }

  const unfolded = root => [...root.querySelectorAll(".chart")].filter(e => !e.closest("details:not([open])"));
  return {
    drawIn: page => unfolded(page).forEach(element => draw(element, element.clientWidth)),
    drawForPrint: () => unfolded(document).forEach(element => draw(element, PRINT_WIDTH)),
  };
})();
