import { init } from 'echarts';

const app = document.getElementById('app');
app.style.cssText = 'width: 860px; height: 480px';
const series = ['Email', 'Union Ads', 'Video Ads', 'Direct', 'Search Engine'];
const chart = init(app);
chart.setOption({
  animation: false,
  title: { text: 'Weekly visits', left: 10 },
  tooltip: { trigger: 'axis' },
  legend: { data: series },
  toolbox: { feature: { dataZoom: {}, restore: {}, saveAsImage: {} } },
  xAxis: { data: ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'] },
  yAxis: {},
  series: series.map((name, index) => ({
    name,
    type: index < 3 ? 'bar' : 'line',
    data: [12, 19, 15, 24, 9, 21, 17].map((value, day) => value * (index + 2) * 5 + ((day * index * 37) % 90)),
  })),
});

window.model = () => series.filter((name) => chart.getOption().legend[0].selected[name] === false);
