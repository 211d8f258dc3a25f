import canvasDatagrid from 'canvas-datagrid';

const customers = ['Northwind', 'Contoso', 'Fabrikam', 'Tailspin', 'Litware', 'Adatum', 'Proseware'];
const data = Array.from({ length: 60 }, (_, row) => ({
  Number: `Invoice ${1040 + row}`,
  Customer: customers[row % customers.length],
  Amount: (120 + row * 37.25).toFixed(2),
  Action: 'Open',
}));
const grid = canvasDatagrid({ parentNode: document.getElementById('app'), data, style: { cellWidth: 170 } });
grid.style.width = '780px';
grid.style.height = '400px';

const clicked = [];
grid.addEventListener('click', ({ cell }) => clicked.push([cell.data?.Number, cell.header?.name]));
window.model = () => ({ clicked, customers: grid.data.map((row) => row.Customer) });
