const root = document.getElementById('root');
root.innerHTML = '<h1>Bed planner</h1><p>Tick the squares you have planted.</p>';
for (let row = 1; row <= 4; row++) {
  const line = root.appendChild(document.createElement('div'));
  for (let column = 1; column <= 8; column++) {
    const square = line.appendChild(document.createElement('input'));
    square.type = 'checkbox';
    square.title = `Row ${row}, column ${column}`;
  }
}
