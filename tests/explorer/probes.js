// What the tests run inside the page. They see only its document and URL, as a user does.

async function started() {
    const deadline = Date.now() + 10000;
    while (document.body.classList.contains('loading')) {
        if (Date.now() > deadline)
            throw new Error('the page did not start');
        await new Promise(resolve => setTimeout(resolve, 5));
    }
}

// Like a click on a link, but at once, so that a table of cases does not wait for each to be painted.
function follow(fragment) {
    history.replaceState(null, '', `#${fragment}`);
    dispatchEvent(new HashChangeEvent('hashchange'));
}

// `@name` stands for the value listed under that name.
function read(selector) {
    const query = selector.replace(/@(.*)/, '[data-name="$1"]');
    const elements = [...document.querySelectorAll(query)];
    return elements.map(e => e.matches('input, select') ? e.value : e.textContent).join(' ');
}

function expect(selector, wanted) {
    const seen = selector === 'URL' ? location.hash.slice(1) : read(selector);
    if (seen !== wanted)
        throw new Error(`${selector} shows "${seen}", not "${wanted}", at ${location.hash}`);
}

function expectToFit() {
    const {scrollWidth, clientWidth} = document.documentElement;
    const spills = [...document.querySelectorAll('.card, .stage')]
        .find(box => box.scrollWidth > box.clientWidth + 1);
    if (scrollWidth > clientWidth || spills)
        throw new Error(`${spills?.textContent.slice(0, 40) ?? 'the page'} is too wide at ${location.hash}`);
}
