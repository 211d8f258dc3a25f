import { renderWithState } from '../support/react.js';

const trees = ['Ash', 'Birch', 'Cedar', 'Damson', 'Elm'];
const many = Array.from({ length: 40 }, (_, n) => `Track ${n + 1}`);
const box = { padding: 12, margin: 4, border: '1px solid', background: 'white' };

function sortable(names, { activationConstraint, handle, strategy = 'verticalListSortingStrategy', style } = {}) {
  return async (app) => {
    const core = await import('@dnd-kit/core');
    const kit = await import('@dnd-kit/sortable');
    const { CSS } = await import('@dnd-kit/utilities');
    const sensors = [{ sensor: core.PointerSensor, options: { activationConstraint } }];
    function Item({ id }) {
      const { attributes, listeners, setNodeRef, transform, transition } = kit.useSortable({ id });
      const grip = { ...attributes, ...listeners };
      const moved = { ...box, transform: CSS.Translate.toString(transform), transition };
      return (
        <div ref={setNodeRef} className="item" style={moved} {...(handle ? {} : grip)}>
          <span>{id}</span>
          {handle && <button type="button" aria-label="Move" style={{ float: 'right', height: 20 }} {...grip} />}
        </div>
      );
    }
    return renderWithState(app, names, (items, set) => (
      <core.DndContext
        sensors={sensors}
        collisionDetection={core.closestCenter}
        onDragEnd={({ active, over }) =>
          over && set(kit.arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)))
        }
      >
        <kit.SortableContext items={items} strategy={kit[strategy]}>
          <div style={{ width: 400, ...style }}>
            {items.map((id) => (
              <Item key={id} id={id} />
            ))}
          </div>
        </kit.SortableContext>
      </core.DndContext>
    ));
  };
}

export const pages = {
  plain: sortable(trees),
  delayed: sortable(trees, { activationConstraint: { delay: 250, tolerance: 5 } }),
  distance: sortable(trees, { activationConstraint: { distance: 8 } }),
  handle: sortable(trees, { handle: true }),
  row: sortable(trees, { strategy: 'horizontalListSortingStrategy', style: { display: 'flex' } }),
  tiles: sortable(trees, {
    strategy: 'rectSortingStrategy',
    style: { display: 'grid', gridTemplateColumns: '1fr 1fr 1fr' },
  }),
  long: sortable(many, { style: { height: 300, overflow: 'auto' } }),
  async zones(app) {
    const { DndContext, useDraggable, useDroppable } = await import('@dnd-kit/core');
    function Parcel() {
      const { attributes, listeners, setNodeRef, transform } = useDraggable({ id: 'parcel' });
      const style = { ...box, width: 80, translate: transform ? `${transform.x}px ${transform.y}px` : undefined };
      return (
        <div ref={setNodeRef} style={style} {...attributes} {...listeners}>
          Parcel
        </div>
      );
    }
    const Zone = ({ id }) => (
      <section ref={useDroppable({ id }).setNodeRef} style={{ ...box, width: 200, height: 80 }}>
        {id}
      </section>
    );
    return renderWithState(app, null, (zone, set) => (
      <DndContext onDragEnd={({ over }) => set(over?.id)}>
        <Parcel />
        <Zone id="Van" />
        <Zone id="Depot" />
        <p>{zone && 'Sent'}</p>
      </DndContext>
    ));
  },
};

const drag = (name, page, from, to, order, more) => ({
  name,
  page,
  call: ['drag', { from, to }],
  model: order.split?.(' ') ?? order,
  ...more,
});

export const tasks = [
  drag('an item goes down', 'plain', 'Ash', 'Damson', 'Birch Cedar Damson Ash Elm'),
  drag('after a hold', 'delayed', 'Elm', 'Birch', 'Ash Elm Birch Cedar Damson', { quick: true }),
  drag('after a distance', 'distance', 'Birch', 'Cedar', 'Ash Cedar Birch Damson Elm'),
  drag('by its handle', 'handle', 'Damson', 'Ash', 'Damson Ash Birch Cedar Elm'),
  drag('along a row', 'row', 'Ash', 'Damson', 'Birch Cedar Damson Ash Elm'),
  drag('among tiles', 'tiles', 'Elm', 'Birch', 'Ash Elm Birch Cedar Damson'),
  drag('to an item out of view', 'long', 'Track 2', 'Track 30', many.toSpliced(30, 0, many[1]).toSpliced(1, 1)),
  drag('to an item at the edge', 'long', 'Track 1', 'Track 6', many.toSpliced(6, 0, many[0]).slice(1)),
  { name: 'onto a drop zone', page: 'zones', call: ['drag', { from: 'Parcel', to: 'Depot' }], model: 'Depot' },
];
