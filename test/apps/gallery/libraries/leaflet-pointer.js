function mapWith(read) {
  return async (app) => {
    const [{ default: L }] = await Promise.all([import('leaflet'), import('leaflet/dist/leaflet.css')]);
    Object.assign(app.style, { position: 'absolute', left: 0, top: 0, width: '600px', height: '400px' });
    const map = L.map(app, { crs: L.CRS.Simple, inertia: false, maxZoom: 5 }).setView([0, 0], 0);
    const icon = L.divIcon({ iconSize: [20, 20] });
    const pin = L.marker([100, -200], { icon, title: 'Depot', draggable: true }).addTo(map);
    const seen = {};
    const route = L.polyline(
      [
        [-150, -250],
        [-60, -100],
        [-150, 250],
      ],
      { weight: 2, className: 'route' },
    ).addTo(map);
    route.on('click', () => Object.assign(seen, { route: true }) && route.setStyle({ color: 'red' }));
    const field = L.circle([100, 150], { radius: 40 }).bindTooltip('North field').addTo(map);
    return () => read({ map, pin, field, seen });
  };
}

const tens = ({ lat, lng }) => [lat, lng].map((value) => Math.round(value / 10) * 10 + 0);

export const pages = {
  centre: mapWith(({ map }) => tens(map.getCenter())),
  zoom: mapWith(({ map }) => [map.getZoom() > 0, map.getCenter().lng > 0]),
  pin: mapWith(({ pin }) => tens(pin.getLatLng())),
  route: mapWith(({ seen }) => seen),
  tooltip: mapWith(({ field }) => field.isTooltipOpen()),
};

export const tasks = [
  {
    name: 'the map is panned from a point',
    page: 'centre',
    call: ['drag', { fromX: 300, fromY: 200, dx: -100, dy: 50 }],
    model: [50, 100],
  },
  {
    name: 'the wheel zooms at a point',
    page: 'zoom',
    call: ['scroll', { direction: 'up', pixels: 120, x: 500, y: 200 }],
    model: [true, true],
    quick: true,
  },
  {
    name: 'a double click zooms',
    page: 'zoom',
    call: ['click_xy', { x: 500, y: 200, double: true }],
    model: [true, true],
  },
  {
    name: 'a marker is moved',
    page: 'pin',
    call: ['drag', { fromSelector: '[title=Depot]', toX: 300, toY: 150 }],
    model: [50, 0],
  },
  { name: 'a thin route is clicked', page: 'route', call: ['click', { selector: '.route' }], model: { route: true } },
  {
    name: 'a hover at a point opens a tooltip',
    page: 'tooltip',
    call: ['hover', { x: 450, y: 100, expectText: 'North field' }],
    model: true,
  },
];
