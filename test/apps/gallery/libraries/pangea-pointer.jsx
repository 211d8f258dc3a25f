import { renderWithState } from '../support/react.js';

const trees = ['Ash', 'Birch', 'Cedar', 'Damson', 'Elm'];
const tracks = Array.from({ length: 30 }, (_, n) => `Track ${n + 1}`);

const board =
  (initial, direction = 'vertical') =>
  async (app) => {
    const { DragDropContext, Draggable, Droppable } = await import('@hello-pangea/dnd');
    const moved = (lists, { source, destination }) => {
      const next = structuredClone(lists);
      if (destination)
        next[destination.droppableId].splice(destination.index, 0, ...next[source.droppableId].splice(source.index, 1));
      return next;
    };
    const card = (name, index) => (
      <Draggable key={name} draggableId={name} index={index}>
        {({ innerRef, draggableProps, dragHandleProps }) => (
          <div className="card" ref={innerRef} {...draggableProps} {...dragHandleProps}>
            {name}
          </div>
        )}
      </Draggable>
    );
    const read = await renderWithState(app, initial, (lists, set) => (
      <DragDropContext onDragEnd={(result) => set(moved(lists, result))}>
        <style>{`#app{display:flex;gap:30px} .card{padding:12px;margin:0 4px 4px 0;border:1px solid;background:white}
          .vertical{width:220px;height:300px;overflow:auto} .horizontal{display:flex}`}</style>
        {Object.entries(lists).map(([title, names]) => (
          <section key={title}>
            <h2>{title}</h2>
            <Droppable droppableId={title} direction={direction}>
              {({ innerRef, droppableProps, placeholder }) => (
                <div className={direction} ref={innerRef} {...droppableProps}>
                  {names.map(card)}
                  {placeholder}
                </div>
              )}
            </Droppable>
          </section>
        ))}
      </DragDropContext>
    ));
    return () =>
      Object.values(read())
        .map((names) => names.join(' '))
        .join(' / ');
  };

export const pages = {
  list: board({ Trees: trees }),
  row: board({ Trees: trees }, 'horizontal'),
  board: board({ Open: trees.slice(0, 2), Doing: trees.slice(2) }),
  long: board({ Tracks: tracks }),
};

const drag = (name, page, from, to, model) => ({ name, page, call: ['drag', { from, to }], model });

export const tasks = [
  drag('an item goes down', 'list', 'Ash', 'Damson', 'Birch Cedar Damson Ash Elm'),
  drag('an item goes left', 'row', 'Elm', 'Birch', 'Ash Elm Birch Cedar Damson'),
  drag('a card onto one in another column', 'board', 'Ash', 'Damson', 'Birch / Cedar Ash Damson Elm'),
  drag(
    'to an item out of view',
    'long',
    'Track 2',
    'Track 20',
    tracks.toSpliced(20, 0, tracks[1]).toSpliced(1, 1).join(' '),
  ),
];
