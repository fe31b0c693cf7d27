<div class="flex {full ? 'h-screen' : 'h-auto'}"></div> <!-- want warning "h-screen" -->
<div class={['flex', full && 'h-screen']}></div> <!-- want warning "h-screen" -->
<div class:h-screen={full}></div> <!-- want warning@12 "h-screen" -->
<div class="h-screen" style:height="100dvh">{'h-screen'}</div>
